"""Deals in which one bot is judged as a player would be, among bots of one level."""

import json
import random
from collections.abc import Iterator
from itertools import cycle, islice, product
from pathlib import Path
from typing import TypedDict

from benchmarks.samples import played
from nlk import engine
from nlk.bots.roster import LEVELS
from nlk.review.budget import Budget, finish
from nlk.review.own_play import Totals, compare_choices, totals_of

SIZES = (4, 6, 9)
# A table of experts takes ten times as long to play, so the skilled stand in for them.
COMPANIES = ("beginner", "casual", "skilled")


class Measured(TypedDict):
    """One deal of a bot of this ``level``, at a table of ``players``, among its ``company``."""

    network: str
    level: str
    players: int
    company: str
    totals: Totals


def measure(deals: int, checkpoint: Path) -> list[Measured]:
    """The first so many deals. Those in the checkpoint are not played again."""
    lines = checkpoint.read_text().splitlines() if checkpoint.exists() else []
    found: list[Measured] = [json.loads(line) for line in lines]
    if any(deal["network"] != engine.network_id() for deal in found):
        raise SystemExit(f"{checkpoint} was measured with another network")
    with checkpoint.open("a", buffering=1) as file:
        for number, table in islice(enumerate(_tables()), len(found), deals):
            found.append(_measure_one(number, *table))
            file.write(json.dumps(found[-1]) + "\n")
    return found[:deals]


def _tables() -> Iterator[tuple[int, str, str]]:
    for experts_company in cycle(COMPANIES):
        for players, company, level in product(SIZES, COMPANIES, LEVELS):
            # An expert's deal costs three times as much, so there are a third as many.
            if level != "expert" or company == experts_company:
                yield players, company, level


def _measure_one(number: int, players: int, company: str, level: str) -> Measured:
    bots = [company] * players
    seat = random.Random(number).randrange(players)
    bots[seat] = level
    deal = played(bots, number, "levels")
    return {
        "network": engine.network_id(),
        "level": level,
        "players": players,
        "company": company,
        "totals": totals_of(finish(compare_choices(Budget(), deal.view, seat))),
    }
