"""Is the review right, and how long does it take? ``python -m benchmarks.reviews [DEALS]``"""

import sys
import time
from collections import defaultdict
from statistics import fmean, median, quantiles

from benchmarks.samples import mean, played
from nlk import View, engine
from nlk.bots import LEVELS
from nlk.review import Choice, review
from nlk.review.judging import THRESHOLDS, cost_by_playouts
from nlk.rules import parse_move

PLAYOUTS = 500
CHECKED = 150


def checked_cost(view: View, choice: Choice) -> float:
    """With more playouts than the review's own, and other ones."""
    played, better = parse_move(choice["played"]), parse_move(choice["better"] or "")
    return cost_by_playouts(view, played, better, PLAYOUTS, seed=1 << 40)


def main(deals: int = 120) -> None:
    rates, luck, costs, very_bad = defaultdict(list), [], [], []
    for number in range(deals):
        levels = LEVELS[number % 4 :] + LEVELS[: number % 4]
        found = review(deal := played(levels, number, "review"))
        for level, player in zip(levels, found["players"], strict=True):
            rates[level].append(player["error_rate"])
        luck.append(found["players"][0]["luck"])
        costs += [choice["cost"] for choice in found["choices"] if choice["cost"] >= 0.005]
        very_bad += [
            (deal, c) for c in found["choices"] if c["grade"] == "very_bad" and not c["exact"]
        ]
    for level in LEVELS:
        print(f"Cost a choice, {level}: {mean(rates[level], digits=2)}")
    print(f"Luck a deal: {mean(luck)}")
    print(
        "Costs of half a point or more, by tenths:",
        *(f"{100 * q:.1f}" for q in quantiles(costs, n=10)),
    )
    for name, least in THRESHOLDS.items():
        print(f"  {name} or worse: {fmean(cost >= least for cost in costs):.0%}")
    checked = [checked_cost(deal.rewind(c["step"]).view, c) for deal, c in very_bad[:CHECKED]]
    print(
        f"Of {len(checked)} very bad estimates, playouts find "
        f"{fmean(c > 0 for c in checked):.0%} worse, "
        f"and {fmean(c >= THRESHOLDS['bad'] for c in checked):.0%} at least bad."
    )

    times, moves = [], []
    for number in range(5):
        deal, start = played(["casual"] * 6, number, "review speed"), time.perf_counter()
        review(deal)
        times.append(time.perf_counter() - start)
        view = next(
            v for v in (deal.rewind(n).view for n in range(110, 200)) if len(v.legal_moves()) > 1
        )
        start = time.perf_counter()
        engine.evaluate(view, None, ms=20)  # The bot itself might stop early.
        moves.append(time.perf_counter() - start)
    print(
        f"A six-player review: {median(times):.1f} s, "
        f"or {median(times) / median(moves):.0f} moves of 20 ms"
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
