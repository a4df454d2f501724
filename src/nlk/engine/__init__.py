"""The solver, the network and the search. Most modules here import Numba."""
