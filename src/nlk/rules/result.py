"""How a deal ended (rules 15 and 16)."""

from dataclasses import dataclass
from enum import StrEnum


class Ending(StrEnum):
    LAST_HOLDER = "last_holder"
    CONCEDED = "conceded"
    REPETITION = "repetition"
    MOVE_LIMIT = "move_limit"


@dataclass(frozen=True, slots=True)
class Result:
    """``losers`` share one loss: a single seat, or all holders of a drawn deal."""

    ending: Ending
    losers: tuple[int, ...]

    @property
    def loser(self) -> int | None:
        """The seat that lost, or ``None`` if the deal was drawn."""
        return None if self.ending in (Ending.REPETITION, Ending.MOVE_LIMIT) else self.losers[0]

    def share(self, seat: int) -> float:
        """This seat's part of the loss, for bots and statistics."""
        return 1 / len(self.losers) if seat in self.losers else 0.0
