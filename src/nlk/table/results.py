"""An evening's results as they are stored."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

# One loss, in parts that up to nine seats can share evenly. So fair shares add up exactly.
WHOLE_LOSS = 2520

EveningEnding = Literal["target", "host", "idle"]


@dataclass(frozen=True, slots=True)
class Row:
    """What one player did in an evening. ``fair_parts`` is their fair share of its losses."""

    player: str
    name: str
    is_bot: bool = False
    deals: int = 0
    losses: int = 0
    losses_under_cover: int = 0
    fair_parts: int = 0

    def plus(self, other: "Row") -> "Row":
        return Row(
            self.player,
            self.name,
            self.is_bot,
            deals=self.deals + other.deals,
            losses=self.losses + other.losses,
            losses_under_cover=self.losses_under_cover + other.losses_under_cover,
            fair_parts=self.fair_parts + other.fair_parts,
        )


@dataclass(frozen=True, slots=True)
class Evening:
    """The deals of one sitting. Its times are Unix seconds.

    One that is ``carried_over`` is a tally of several sittings, from before evenings were kept.
    """

    number: int
    season: int
    began: int
    last_played: int
    ending: EveningEnding | None = None
    play_to: int = 0
    deals: int = 0
    draws: int = 0
    rows: tuple[Row, ...] = ()
    carried_over: bool = False


@dataclass(frozen=True, slots=True)
class Lineup:
    """Who played a finished deal, and who lost. A seat whose player is unknown has an empty id."""

    evening: int
    players: tuple[str, ...]
    names: tuple[str, ...]
    loser: int | None
    undos: int = 0


def summed(rows: Iterable[Row]) -> tuple[Row, ...]:
    """One row for each player, under the name that came first."""
    totals: dict[str, Row] = {}
    for row in rows:
        totals[row.player] = totals[row.player].plus(row) if row.player in totals else row
    return tuple(totals.values())


def now() -> int:
    return int(time.time())
