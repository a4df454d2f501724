"""Deals for the benchmarks to study, and means with their 95% margins."""

import random
from collections.abc import Sequence
from statistics import fmean, stdev

from nlk import Deal, make_bot


def played(bots: Sequence[str], number: int, purpose: str) -> Deal:
    """Seat N has ``bots[N]``. No two purposes share their decks."""
    deal, seats = (
        Deal.shuffled(len(bots), random.Random(f"{purpose} {number}")),
        [*map(make_bot, bots)],
    )
    while not deal.result:
        deal = deal.play(seats[deal.turn].choose(deal.view))
    return deal


def mean(values: Sequence[float], scale: float = 100, digits: int = 1) -> str:
    margin = 1.96 * stdev(values) / len(values) ** 0.5
    return f"{scale * fmean(values):.{digits}f} ± {scale * margin:.{digits}f} (n = {len(values):,})"
