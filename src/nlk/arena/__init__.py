"""Measure bots against each other, as ``nlk arena`` and ``nlk tournament`` do.

A report is a plain dictionary: the one that ``--format json`` prints.
"""

from nlk.arena.api import run_duel, run_tournament
from nlk.arena.formats import to_csv, to_table
from nlk.arena.plot import save_plot
from nlk.arena.reports import DuelReport, TournamentReport, TournamentRow

__all__ = [
    "DuelReport",
    "TournamentReport",
    "TournamentRow",
    "run_duel",
    "run_tournament",
    "save_plot",
    "to_csv",
    "to_table",
]
