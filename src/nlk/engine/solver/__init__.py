"""Perfect play for two holders: ``ending`` drives ``tricks``, which hands leads to ``heads_up``."""
