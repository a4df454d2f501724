"""What a bot is."""

from dataclasses import dataclass
from typing import Protocol

from nlk.rules import Move, View


@dataclass(frozen=True, slots=True)
class Limits:
    """Caps on one move's thinking. Under ``nodes`` alone, a seeded bot repeats exactly."""

    ms: float | None = None
    nodes: int | None = None


NO_LIMITS = Limits()


class Bot(Protocol):
    """A player. It gets a :class:`View`, which has no talon order, so it cannot cheat."""

    def choose(self, view: View, limits: Limits = NO_LIMITS) -> Move:
        """One of ``view.legal_moves()``, in a deal that is not over."""
        ...
