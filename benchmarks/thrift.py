"""What ``expert`` saves by searching less where its fate is decided, and what that costs it.

``python -m benchmarks.thrift SEATS DEALS``. ``best``, which always has the whole budget, plays the
deals, and ``expert`` is asked at each of its choices. Where they differ, the coach's search weighs
both moves. That sees far smaller losses than ``nlk arena expert best`` can in the same time.
"""

import sys
import time
from collections import Counter

from benchmarks.samples import mean
from nlk import Deal, View, engine, make_bot
from nlk.review.budget import Budget, finish
from nlk.review.weighing import weigh
from nlk.rules import Move

_BOTS = {name: make_bot(name) for name in ("expert", "best")}


def extra_loss(view: View, move: Move, other: Move) -> float:
    """How much likelier its player is to lose after ``move`` than after the ``other``."""
    weighed = finish(weigh(Budget(), view, (move, other)))
    return weighed[move].losses[view.turn] - weighed[other].losses[view.turn]


def main(seats: int = 9, deals: int = 20) -> None:
    engine.start(wait=True)
    seconds, counts, costs = dict.fromkeys(_BOTS, 0.0), Counter[str](), list[float]()
    for number in range(deals):
        deal, cost = Deal.shuffled(seats, number), 0.0
        while not deal.result:
            chosen = {}
            for name, bot in _BOTS.items():
                start = time.thread_time()
                chosen[name] = bot.choose(deal.view)
                seconds[name] += time.thread_time() - start
            counts["moves"] += 1
            if chosen["expert"] != chosen["best"]:
                counts["different"] += 1
                cost += extra_loss(deal.view, chosen["expert"], chosen["best"])
            deal = deal.play(chosen["best"])
        costs.append(cost)  # A deal has one loss, so this is also the rise in loss share.
    moves = counts["moves"]
    print(f"{deals} deals of {seats}: {moves:,} moves, {counts['different'] / moves:.1%} different")
    for name, spent in seconds.items():
        print(f"{name:<7}{1000 * spent / moves:6.2f} ms of CPU a move")
    print(f"best takes {seconds['best'] / seconds['expert']:.2f} times as long")
    print(f"expert's loss share is higher by {mean(costs, scale=1, digits=4)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
