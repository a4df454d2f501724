"""One bot among others: what ``nlk arena`` plays."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat

from nlk.arena.contest import Contest
from nlk.arena.lineups import Lineup, rotations
from nlk.rules import NlkError


@dataclass(frozen=True)
class Duel(Contest):
    """The first entrant has one seat, and the others fill the rest in turn."""

    def __post_init__(self) -> None:
        if not 2 <= len(self.entrants) <= self.players:
            raise NlkError(f"name 2 to {self.players} bots; a tournament takes more")
        super().__post_init__()

    @property
    def lineup(self) -> Lineup:
        """The entrant in each seat, before the table is turned."""
        others = len(self.entrants) - 1
        return (0, *(1 + seat % others for seat in range(self.players - 1)))

    def lineups(self) -> Iterator[list[Lineup]]:
        return repeat(rotations(self.lineup))

    def fair_losses(self, bot: int) -> int:
        return self.lineup.count(bot)

    def deals_played(self, bot: int) -> int:
        return self.players
