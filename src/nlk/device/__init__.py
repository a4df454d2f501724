"""NLK inside a browser: the table and coach in a worker, and the builder of the static site."""
