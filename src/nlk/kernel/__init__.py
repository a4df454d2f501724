"""The rules again, on bitboards, compiled by Numba. Importing a module of it imports Numba."""
