"""NLK, the Hungarian card game in which the last player holding cards loses.

This module has the names that most programs need. The rest are in :mod:`nlk.rules`,
:mod:`nlk.record`, :mod:`nlk.bots`, :mod:`nlk.review` and :mod:`nlk.adapters`.

Examples:
    >>> import nlk
    >>> deal, bot = nlk.Deal.shuffled(players=4), nlk.make_bot("greedy")
    >>> while not deal.result:
    ...     deal = deal.play(bot.choose(deal.view))
    >>> deal.legal_moves()
    []
"""

__version__ = "0.1.0"

# Not typing's: this file runs before the command can handle Ctrl-C, so it imports nothing.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from nlk.adapters.values import evaluate
    from nlk.analysis import BeyondSolver, MoveAnalysis, Solution, analyse, solve
    from nlk.bots import Bot, BotFailure, Limits, make_bot
    from nlk.record import Record, RecordError, read_record, write_record
    from nlk.rules import Card, Deal, HouseRules, IllegalMove, Match, NlkError, View

__all__ = [
    "BeyondSolver",
    "Bot",
    "BotFailure",
    "Card",
    "Deal",
    "HouseRules",
    "IllegalMove",
    "Limits",
    "Match",
    "MoveAnalysis",
    "NlkError",
    "Record",
    "RecordError",
    "Solution",
    "View",
    "analyse",
    "evaluate",
    "make_bot",
    "read_record",
    "solve",
    "write_record",
]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `nlk --help` pays for none of it.
    from importlib import import_module

    if name == "evaluate":  # It alone needs NumPy and Numba.
        return import_module("nlk.adapters.values").evaluate
    if name in __all__:
        for package in ("rules", "record", "bots", "analysis"):
            module = import_module(f"nlk.{package}")
            if name in module.__all__:
                return getattr(module, name)
    raise AttributeError(f"module 'nlk' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
