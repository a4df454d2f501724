"""How a deal ended (rules 15 and 16)."""

from dataclasses import dataclass
from enum import StrEnum


class Ending(StrEnum):
    """The way in which a deal ended. Each member equals its name in lower case.

    Attributes:
        LAST_HOLDER: Only one player was left with cards, and lost.
        CONCEDED: A player gave up, and lost.
        REPETITION: Drawn, as a position of phase 2 stood for the third time.
        MOVE_LIMIT: Drawn, after 10,000 moves of phase 2.
    """

    LAST_HOLDER = "last_holder"
    CONCEDED = "conceded"
    REPETITION = "repetition"
    MOVE_LIMIT = "move_limit"


@dataclass(frozen=True, slots=True)
class Result:
    """How a deal ended, and who lost it.

    Attributes:
        ending: The way in which it ended.
        losers: The seats that share its one loss: the loser, or all holders of a drawn deal.

    Examples:
        >>> drawn = Result(Ending.REPETITION, (0, 3))
        >>> drawn.loser, drawn.share(3)
        (None, 0.5)
    """

    ending: Ending
    losers: tuple[int, ...]

    @property
    def loser(self) -> int | None:
        """The seat that lost, or ``None`` if the deal was drawn."""
        return None if self.ending in (Ending.REPETITION, Ending.MOVE_LIMIT) else self.losers[0]

    def share(self, seat: int) -> float:
        """This seat's part of the loss, from 0 to 1, for bots and statistics."""
        return 1 / len(self.losers) if seat in self.losers else 0.0
