"""Check what a caller passes, before the engine is loaded for it."""

import os
from numbers import Integral, Real
from pathlib import Path

from nlk import engine
from nlk.bots import Limits
from nlk.rules import Deal, IllegalMove, NlkError, Position, Refusal, View
from nlk.rules.errors import quote

# About ten minutes each. In a longer search the tree's counts of visits could overflow.
MOST_NODES, MOST_MS = 100_000_000, 600_000

Moment = View | Deal | Position
Network = str | os.PathLike[str] | None


def as_view(given: object, name: str = "view") -> View:
    """A deal or a position stands for its view."""
    if isinstance(given, Deal):
        return given.view
    if isinstance(given, Position):
        return View.at(given)
    if not isinstance(given, View):
        raise NlkError(f"{name} must be a View, a Deal or a position, not {quote(given)}")
    return given


def unfinished_view(given: object) -> View:
    view = as_view(given)
    if view.result:
        raise IllegalMove(Refusal.DEAL_OVER)
    return view


def checked_limits(limits: object) -> Limits:
    """The same limits, in Python's own numbers."""
    if limits is None:
        return Limits()
    if not isinstance(limits, Limits):
        raise NlkError(f"limits must be a Limits, such as Limits(nodes=500), not {quote(limits)}")
    nodes, ms = limits.nodes, limits.ms
    if ms is not None and not _is_within(ms, Real, MOST_MS):
        raise NlkError(f"ms must be a number from 0 to {MOST_MS:,}, not {quote(ms)}")
    return Limits(
        ms=None if ms is None else float(ms),
        nodes=None if nodes is None else checked_count(nodes, "nodes", MOST_NODES),
    )


def checked_count(value: int, name: str, most: int) -> int:
    if not _is_within(value, Integral, most):
        raise NlkError(f"{name} must be a whole number from 0 to {most:,}, not {quote(value)}")
    return int(value)


def checked_network(network: object) -> Path | None:
    if network is None:
        return None
    if not isinstance(network, str | os.PathLike):
        raise NlkError(f"network must be a file's path, not {quote(network)}")
    engine.check_network(Path(network))
    return Path(network)


def _is_within(value: float, kind: type, most: int) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool) and 0 <= value <= most
