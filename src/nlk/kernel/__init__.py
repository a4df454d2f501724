"""The rules again, on bitboards, compiled by Numba. Every module but ``cache`` imports Numba."""
