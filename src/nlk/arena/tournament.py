"""Any number of bots on equal terms: what ``nlk tournament`` plays."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from nlk.arena.contest import Contest
from nlk.arena.lineups import Lineup, balanced_lineups
from nlk.rules import NlkError


@dataclass(frozen=True)
class Tournament(Contest):
    """Every bot plays every seat of each deck once. No two have the same name."""

    def __post_init__(self) -> None:
        if len(self.entrants) < 2:
            raise NlkError("name at least 2 bots")
        super().__post_init__()
        object.__setattr__(self, "names", told_apart(self.names))

    def lineups(self) -> Iterator[list[Lineup]]:
        return balanced_lineups(len(self.entrants), self.players, self.seed)

    def fair_losses(self, bot: int) -> int:
        return 1

    def deals_played(self, bot: int) -> int:
        return min(len(self.entrants), self.players)


def told_apart(names: Iterable[str]) -> tuple[str, ...]:
    """The names, with a number after each that has come before."""
    distinct: list[str] = []
    for name in names:
        numbered, number = name, 1
        while numbered in distinct:
            number += 1
            numbered = f"{name} ({number})"
        distinct.append(numbered)
    return tuple(distinct)
