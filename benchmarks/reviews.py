"""Is the review right? ``python -m benchmarks.reviews [DEALS [PLAYOUTS]]``"""

import sys
from collections import defaultdict
from statistics import fmean, quantiles

from benchmarks.samples import mean, played
from nlk import View, engine
from nlk.bots import LEVELS
from nlk.engine import view_after
from nlk.review import Choice, review
from nlk.review.judging import THRESHOLDS
from nlk.rules import parse_move

CHECKED = 150


def checked_cost(view: View, choice: Choice, playouts: int) -> float:
    """By playouts that, unlike the review's own, go on to the end, and have other seeds."""

    def chance(move: str) -> float:
        if (after := view_after(view, parse_move(move))).result:
            return after.result.share(view.turn)
        return engine.play_out(after, playouts, seed=1 << 40)[view.turn]

    return chance(choice["played"]) - chance(choice["better"] or "")


def main(deals: int = 120, playouts: int = 500) -> None:
    rates, luck, costs, very_bad, confirmed = defaultdict(list), [], [], [], []
    for number in range(deals):
        levels = LEVELS[number % 4 :] + LEVELS[: number % 4]
        found = review(deal := played(levels, number, "review"))
        for level, player in zip(levels, found["players"], strict=True):
            rates[level].append(player["error_rate"])
        luck.append(found["players"][0]["luck"])
        costs += [choice["cost"] for choice in found["choices"] if choice["cost"] >= 0.005]
        estimates = [choice for choice in found["choices"] if not choice["exact"]]
        very_bad += [(deal, choice) for choice in estimates if choice["grade"] == "very_bad"]
        confirmed += [
            c["grade"] == "very_bad" for c in estimates if c["cost"] >= THRESHOLDS["very_bad"]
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
    print(f"Estimates that cost enough to be very bad, and are called so: {mean(confirmed)}")
    checked = [
        checked_cost(deal.rewind(c["step"]).view, c, playouts) for deal, c in very_bad[:CHECKED]
    ]
    print(f"Very bad estimates that playouts find worse: {mean([c > 0 for c in checked])}")
    print(f"  and at least bad: {mean([c >= THRESHOLDS['bad'] for c in checked])}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
