"""Whether a tournament finds known ratings again, on simulated deals in its real lineups.

python -m benchmarks.ratings [RUNS]
"""

import math
import random
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from statistics import fmean

from nlk.arena.lineups import Lineup, balanced_lineups
from nlk.arena.ratings import Fit
from nlk.arena.results import Outcome

# What a deck's deals have in common: nothing, each seat's cards, or each bot's liking for the deck.
LUCK = ("none", "cards", "bots")


@dataclass(frozen=True)
class Findings:
    """Parts of the runs.

    Attributes:
        coverage: For each bot, those whose interval held its true rating.
        in_order: Those that ranked every bot rightly.
        sure: Those in which the second bot was ahead of the first with a LOS above 97.5%.
    """

    coverage: list[float]
    in_order: float
    sure: float


def simulate_deck(
    rng: random.Random, lineups: list[Lineup], weakness: Sequence[float], luck: str
) -> list[Outcome]:
    """Each seat gets an exponential time at its bot's rate, and the first to run out loses.

    Sharing those times among the deals leaves every deal's chances as they were.
    """
    times: dict[object, float] = {}
    outcomes = []
    for number, lineup in enumerate(lineups):
        ends = []
        for seat, bot in enumerate(lineup):
            copy = lineup[:seat].count(bot)
            shared = {"none": (number, seat), "cards": seat, "bots": (bot, copy)}[luck]
            ends.append(times.setdefault(shared, rng.expovariate(1)) / weakness[bot])
        outcomes.append(Outcome(lineup, [ends.index(min(ends))]))
    return outcomes


def trial(elos: Sequence[float], players: int, decks: int, luck: str, runs: int) -> Findings:
    """Play many tournaments among bots of these strengths, listed from weak to strong."""
    rng, bots = random.Random(1), range(len(elos))
    weakness = [10 ** (-elo / 400) for elo in elos]
    truth = [-400 * math.log10(own / fmean(weakness)) for own in weakness]
    schedule = list(islice(balanced_lineups(len(elos), players, seed=0), decks))
    covered, in_order, sure = [0 for _ in bots], 0, 0
    for _ in range(runs):
        fit = Fit([simulate_deck(rng, lineups, weakness, luck) for lineups in schedule])
        found = fit.ratings()
        for bot in bots:
            covered[bot] += found[bot].low <= truth[bot] <= found[bot].high
        in_order += all(weaker.value < stronger.value for weaker, stronger in pairwise(found))
        sure += fit.superiority(1, 0) > 0.975
    return Findings([times / runs for times in covered], in_order / runs, sure / runs)


def main(runs: int = 1000) -> None:
    fields = [
        ((0, 100), 4, 200),
        ((0, 100, 200), 9, 200),
        ((0, 100, 200, 300), 4, 200),
        ((0, 100, 200, 300, 400, 500), 4, 200),
        ((0, 100, 200, 300, 400, 500), 4, 20),
        ((0, 700, 900, 1000, 1500), 4, 100),
        ((0,) * 10, 6, 50),
    ]
    for elos, players, decks in fields:
        print(f"Ratings {elos}, {players} seats, {decks} decks")
        for luck in LUCK:
            found = trial(elos, players, decks, luck, runs)
            print(
                f"  shared luck {luck:5}: coverage {fmean(found.coverage):.3f}, "
                f"worst bot {min(found.coverage):.3f}; whole order right {found.in_order:.3f}; "
                f"second surely above first {found.sure:.3f}"
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
