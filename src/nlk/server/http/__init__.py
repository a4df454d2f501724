"""The routes, and the checks that every request passes on its way to them."""
