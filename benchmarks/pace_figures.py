"""The pace benchmark's figures, from the times that its player noted."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import mean, median

FORCED_SECONDS = 0.6
CHOICE_SECONDS = 1.5


@dataclass(frozen=True)
class OwnMove:
    """A move of the player's, after ``step`` others. It was ``tapped``, or else automatic.

    ``offered`` and ``made`` are in seconds since the table's page began to load.
    """

    step: int
    forced: bool
    tapped: bool
    offered: float
    made: float

    @property
    def ends_wait(self) -> float:
        """The time spent on an automatic move is still waiting."""
        return self.offered if self.tapped else self.made


@dataclass(frozen=True)
class TimedDeal:
    """A deal that took ``seconds`` until Next deal showed. ``moves`` are everyone's."""

    seconds: float
    own: list[OwnMove]
    moves: list[str]

    @property
    def taps(self) -> list[OwnMove]:
        return [move for move in self.own if move.tapped]

    @property
    def waiting(self) -> float:
        """All the time in which the player was not deciding on a tap."""
        return self.seconds - sum(tap.made - tap.offered for tap in self.taps)

    def waits(self, automatic: bool) -> Iterator[float]:
        """The waits between turns with a tap, or also between those that were all ``automatic``.

        Own moves with no other player's between them, such as a draw and its keep, are one turn.
        The short gaps within a turn are left out, as they would flatter the median.
        """
        # The number of moves that others have made is the same throughout a turn.
        counted = [
            (move.step - index, move)
            for index, move in enumerate(self.own)
            if automatic or move.tapped
        ]
        for (turn, last), (next_turn, first) in pairwise(counted):
            if turn != next_turn:
                yield first.ends_wait - last.made


def waiting(deals: list[TimedDeal]) -> float:
    return mean(deal.waiting for deal in deals)


def forced_share(deals: list[TimedDeal]) -> float:
    return mean(tap.forced for deal in deals for tap in deal.taps)


def median_wait(deals: list[TimedDeal], automatic: bool) -> float:
    return median(wait for deal in deals for wait in deal.waits(automatic))


def lateness(deals: list[TimedDeal]) -> float:
    """How much later than meant the player tapped, on average. It grows on a busy machine."""
    return mean(
        tap.made - tap.offered - (FORCED_SECONDS if tap.forced else CHOICE_SECONDS)
        for deal in deals
        for tap in deal.taps
    )


COLUMNS: dict[str, Callable[[list[TimedDeal]], str]] = {
    "waiting": lambda deals: f"{waiting(deals):.0f} s",
    "its share": lambda deals: f"{waiting(deals) / mean(deal.seconds for deal in deals):.0%}",
    "a deal": lambda deals: f"{mean(deal.seconds for deal in deals):.0f} s",
    "taps": lambda deals: f"{mean(len(deal.taps) for deal in deals):.0f}",
    "forced": lambda deals: f"{forced_share(deals):.0%}",
    "tap to tap": lambda deals: f"{median_wait(deals, automatic=False):.2f} s",
    "turn to turn": lambda deals: f"{median_wait(deals, automatic=True):.2f} s",
}
