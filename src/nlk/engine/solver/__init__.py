"""Perfect play for two holders: ``tricks`` takes any position, and hands leads to ``heads_up``."""
