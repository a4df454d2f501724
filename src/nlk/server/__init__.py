"""The table in the browser. Its public surface is its routes and messages, not these modules."""
