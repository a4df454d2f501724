"""A deal as scenes: plain data that any screen can draw, with no rules of its own."""
