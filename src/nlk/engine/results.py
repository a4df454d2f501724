"""What the engine answers with. These are plain values, whichever backend made them."""

from dataclasses import dataclass
from typing import NamedTuple

from nlk.rules import Move, NlkError, Shedding


class BeyondSolver(NlkError):
    """The solver does not take this kind of position, or ran out of nodes on it."""


class RootMove(NamedTuple):
    """A move that a search considered: its ``visits``, and each seat's ``losses`` after it."""

    move: Move
    visits: int
    losses: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Analysis:
    """The result of a search.

    Attributes:
        move: The best move that was found.
        losses: Each seat's expected share of the loss after it.
        exact: Whether the solver proved ``losses``. If not, they are an estimate.
        nodes: The work that was done.
        root_moves: The search's moves, its favourite first. Of equivalent cards it has the lowest.
    """

    move: Move
    losses: tuple[float, ...]
    exact: bool
    nodes: int
    root_moves: tuple[RootMove, ...] = ()


@dataclass(frozen=True, slots=True)
class Playout:
    """Where one playout stopped: each seat's share of the ``losses``, after ``nodes`` of work."""

    losses: tuple[float, ...]
    nodes: int


@dataclass(frozen=True, slots=True)
class Solution:
    """How an ending goes under perfect play.

    Attributes:
        loser: The seat that loses, or ``None`` if play goes in circles.
        best: Every move that gets the mover this result. It is empty if the mover is lost.
        nodes: The positions that the solver visited.
    """

    loser: int | None
    best: tuple[Move, ...]
    nodes: int

    def losses(self, position: Shedding) -> tuple[float, ...]:
        """Each seat's share of the loss, in the position that was solved."""
        losers = position.holders if self.loser is None else [self.loser]
        return tuple((seat in losers) / len(losers) for seat in range(position.players))


@dataclass(frozen=True, slots=True)
class Timing:
    """One part of the bench: it did ``count`` of ``unit`` (moves or nodes) in ``seconds``."""

    name: str
    unit: str
    count: int
    seconds: float
