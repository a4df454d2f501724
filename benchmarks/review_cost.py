"""What does a review cost? ``python -m benchmarks.review_cost [DEALS [LEVEL ...]]``

It counts CPU time, so a busy machine matters little. It uses only the public library, so it also
measures another version that is put on ``PYTHONPATH``.
"""

import random
import sys
import time
from itertools import pairwise
from pathlib import Path

from benchmarks.samples import mean, played
from nlk import Deal, make_bot, read_record
from nlk.review import review

WEAK = Path(__file__).parents[1] / "tests/fixtures/nine-beginners.nlk"


def slices_of(deal: Deal) -> list[float]:
    """The CPU seconds between one report of progress and the next."""
    marks = [time.process_time()]
    review(deal, progress=lambda _: marks.append(time.process_time()))
    return [after - before for before, after in pairwise(marks)]


def measure(name: str, deals: list[Deal]) -> None:
    slices = [*map(slices_of, deals)]
    seconds, longest = [*map(sum, slices)], max(map(max, slices))
    moves = [len(deal.view.steps) for deal in deals]
    each = [taken / count for taken, count in zip(seconds, moves, strict=True)]
    print(
        f"{name}: {sum(moves) / len(deals):.0f} moves, {sum(seconds) / len(deals):.1f} s;",
        f"ms a move: {mean(each, 1000) if each[1:] else f'{1000 * each[0]:.1f}'};",
        f"longest slice {1000 * longest:.0f} ms",
        flush=True,
    )


def drawn_out(players: int, moves: int) -> Deal:
    """A deal of at least so many moves, in which nobody ends a trick who can help it."""
    rng, bot = random.Random("drawn out"), make_bot("beginner")
    deal = Deal.shuffled(players, rng)
    while not deal.result:
        options = [deal.play(move) for move in deal.legal_moves()]
        stalling = [
            option
            for option in options
            if not (option.result or option.view.steps[-1].set_aside)
            and not option.view.steps[-1].went_out
        ]
        goes_on = stalling and len(deal.view.steps) < moves
        deal = rng.choice(stalling) if goes_on else deal.play(bot.choose(deal.view))
    return deal


def main(deals: str = "5", *levels: str) -> None:
    review(Deal.shuffled(4))  # Loads the engine.
    for players in (4, 6, 9):
        for level in levels or ("expert", "beginner"):
            sample = [played([level] * players, n, "review cost") for n in range(int(deals))]
            measure(f"{players} × {level}", sample)
    if not levels:
        measure(WEAK.name, [*read_record(WEAK).match.deals])
        measure("6 seats, drawn out", [drawn_out(6, 3000)])


if __name__ == "__main__":
    main(*sys.argv[1:])
