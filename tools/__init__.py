"""Commands for working on nlk itself. Run each as ``python -m tools.NAME``."""
