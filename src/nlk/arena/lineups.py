"""Who sits where. A *lineup* has the index of the bot in each seat of one deal."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import combinations

Lineup = tuple[int, ...]

_CANDIDATES = 16


def rotations(lineup: Lineup) -> list[Lineup]:
    """The lineup once for each way of turning it round the table."""
    return [lineup[-shift:] + lineup[:-shift] for shift in range(len(lineup))]


def balanced_lineups(bots: int, players: int, seed: int) -> Iterator[list[Lineup]]:
    """The lineups of deck after deck: one for each bot, with every bot once in every seat.

    So in each deck all bots hold the same cards. Of several random ways to do that, a deck takes
    the one that best evens out how often two bots have met, and how often one has followed another.
    """
    rng = random.Random(f"lineups {seed}")
    so_far = Counter[tuple[str, int, int]]()

    def unevenness(lineups: list[Lineup]) -> int:
        """How much these lineups would add to the sum of the counts' squares."""
        added = _encounters(lineups).items()
        return sum(times * (times + 2 * so_far[encounter]) for encounter, times in added)

    while True:
        best = min((_latin_rows(bots, players, rng) for _ in range(_CANDIDATES)), key=unevenness)
        so_far.update(_encounters(best))
        yield best


def _latin_rows(bots: int, players: int, rng: random.Random) -> list[Lineup]:
    """Put the bots in a ring, and point each seat at one. The ring moves on by one each deal."""
    ring = rng.sample(range(bots), bots)
    places = rng.sample(range(max(bots, players)), players)
    return [tuple(ring[(place + turn) % bots] for place in places) for turn in range(bots)]


def _encounters(lineups: list[Lineup]) -> Counter[tuple[str, int, int]]:
    found: list[tuple[str, int, int]] = []
    for lineup in lineups:
        found += [("meets", *pair) for pair in combinations(sorted(lineup), 2)]
        found += [("follows", bot, lineup[seat - 1]) for seat, bot in enumerate(lineup)]
    return Counter(found)
