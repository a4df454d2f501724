"""The rules again, on bitboards, compiled by Numba. ``cache`` and ``numbering`` load without it."""
