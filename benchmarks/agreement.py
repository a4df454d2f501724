"""Does the coach contradict itself? ``python -m benchmarks.agreement [DEALS]``

A position is judged in three places: by the review, in its list of moves, and in practice. Two of
them disagree if they put the cost of one move at least as far apart as a doubtful move costs.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator

from nlk import Deal, Record, make_bot
from nlk.review import Choice
from nlk.review.exploring import DealQuestion, explore
from nlk.review.in_parts import ReviewJob
from nlk.review.judging import THRESHOLDS
from nlk.review.own_play import judge_own_play

APART = THRESHOLDS["doubtful"]
# Most choices get no grade, so only one in so many of those is looked at.
UNGRADED_EVERY = 4


def costs_of(chances: dict[str, float]) -> dict[str, float]:
    return {move: chance - min(chances.values()) for move, chance in chances.items()}


def listed_costs(deal: Deal, step: int) -> dict[str, float]:
    options = explore(deal, DealQuestion(step, options=True))["options"]
    return costs_of({option["move"]: option["chance"] for option in options})


def reviewed_choices(deal: Deal, seat: int) -> list[Choice]:
    job = ReviewJob(deal, seat)
    while not (found := job.partial()):
        job.step()
    return found["choices"]


def differs(choice: Choice, costs: dict[str, float]) -> bool:
    """In what the move played costs, or in whether the review's better move is a good one."""
    is_better_poor = choice["better"] and choice["grade"] and costs[choice["better"]] >= APART
    return bool(is_better_poor) or abs(costs[choice["played"]] - choice["cost"]) >= APART


def checks_of(deal: Deal, seat: int) -> Iterator[tuple[str, bool]]:
    """Each comparison's name, and whether the two sides disagree."""
    choices = {choice["step"]: choice for choice in reviewed_choices(deal, seat)}
    for exercise in judge_own_play(Record.of(deal), seat)["exercises"]:
        step, costs = exercise["scene"]["step"], costs_of(exercise["chances"])
        listed = listed_costs(deal, step)
        yield "practice and the list", any(abs(costs[m] - listed[m]) >= APART for m in costs)
        yield "practice and the review", differs(choices[step], costs)
    for number, (step, choice) in enumerate(choices.items()):
        if choice["grade"] or number % UNGRADED_EVERY == 0:
            kind = "a fault" if choice["grade"] else "a move with no grade"
            yield f"the list and the review, on {kind}", differs(choice, listed_costs(deal, step))


def main(deals: str = "80") -> None:
    found = defaultdict[str, list[bool]](list)
    for number in range(int(deals)):
        # Seeded bots, so that two versions of the coach can be set the same deals.
        deal = Deal.shuffled(4, random.Random(f"agreement {number}"))
        bot = make_bot(("beginner", "casual")[number % 2], seed=number)
        while not deal.result:
            deal = deal.play(bot.choose(deal.view))
        for name, disagree in checks_of(deal, number % 4):
            found[name].append(disagree)
    for name, checks in sorted(found.items()):
        print(f"{name}: {sum(checks)} of {len(checks)} disagree")


if __name__ == "__main__":
    main(*sys.argv[1:])
