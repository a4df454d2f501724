"""How often the arena's 95% interval holds the true loss share, on simulated decks.

python -m benchmarks.intervals [RUNS]
"""

import random
import sys
from collections.abc import Callable

from nlk import Limits
from nlk.arena.duel import Duel
from nlk.arena.entrants import parse_entrant
from nlk.arena.results import DeckResult, Score
from nlk.arena.standings import Standings

# How many of a deck's deals a bot loses, given its true loss share and the number of seats.
Losses = Callable[[random.Random, float, int], int]


def deal_by_deal(rng: random.Random, share: float, players: int) -> int:
    return sum(rng.random() < share / players for _ in range(players))


def whole_decks(rng: random.Random, share: float, players: int) -> int:
    """The worst case: a bot loses a deck from every seat, or from none."""
    return players * (rng.random() < share / players)


def both_ways(rng: random.Random, share: float, players: int) -> int:
    """Single losses make the variance look small, while a few whole decks weigh as much."""
    return rng.choice((deal_by_deal, whole_decks))(rng, share, players)


def coverage(
    losses: Losses, share: float, players: int, decks: int, runs: int, gain: float | None = None
) -> float:
    """The part of the runs whose reported interval holds ``share``. ``gain`` turns on the test."""
    rng = random.Random(1)
    duel = Duel((parse_entrant("greedy", Limits()),) * 2, players)
    outcomes = [DeckResult([Score(lost), Score(players - lost)]) for lost in range(players + 1)]
    covered = 0
    for _ in range(runs):
        standings = Standings(duel, gain)
        while standings.decks < decks and not standings.verdict:
            standings.add(outcomes[losses(rng, share, players)])
        row = standings.report()["bots"][0]
        covered += row["low"] <= share <= row["high"]
    return covered / runs


def main(runs: int = 2000) -> None:
    shares = (0.03, 0.1, 0.3, 1.0)
    print(f"A fixed 100 decks, at the loss shares {shares}:")
    for losses in (deal_by_deal, both_ways, whole_decks):
        for players in (4, 9):
            found = (f"{coverage(losses, share, players, 100, runs):.3f}" for share in shares)
            print(f"  {losses.__name__}, {players} players:", *found)
    print("After --test, at four players:")
    for share in (0.8, 0.9, 0.92, 0.95, 0.98, 1.0, 1.1):
        print(f"  loss share {share}: {coverage(deal_by_deal, share, 4, 20_000, runs, 0.1):.3f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
