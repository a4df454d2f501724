"""One player's part of a review, within their share of its budget.

Every choice gets a short first look. What is left goes to the solver in the ending, to second
opinions from the costliest verdict down, to a longer look at moves that passed, and to the lines of
the moments. Nothing here depends on another seat's part, so the parts can be done in any order.
"""

from collections.abc import Sequence
from typing import NamedTuple

from nlk.review.budget import Budget, Work
from nlk.review.comparison import BATCH_NODES, Comparison, confirm, first_look
from nlk.review.judging import Choice, as_choice, grade, needs_playouts
from nlk.review.reasons import Moment, explain
from nlk.review.weighing import settle, weigh, work_to_weigh
from nlk.rules import Move, Shedding, View

# A player's choices that are explained: at most this many, and none that cost less than this.
MOMENTS, _LEAST_EXPLAINED_COST = 3, 0.005
# A seat has the budget of this many more choices than it made, so that even one with few gets its
# second opinions. Of those, this many are kept for the lines.
_EXTRA_CHOICES, _LINES_IN_CHOICES = 12, 6
# The share of a choice's budget that goes to finding the best move.
_FIRST_LOOK = 0.4


class Turn(NamedTuple):
    """A move, with the deal as it was before."""

    view: View
    move: Move


class Verdicts(NamedTuple):
    """What was found of one seat's play."""

    choices: list[Choice]
    moments: list[Moment]


def seat_nodes(choices: int, nodes: int, each: int) -> int:
    """The budget of a seat. ``each`` is a choice's, which in a long deal is less than ``nodes``."""
    return choices * each + _EXTRA_CHOICES * nodes if choices else 0


def judge_seat(budget: Budget, turns: Sequence[Turn], nodes: int, each: int) -> Work[Verdicts]:
    """Judge and explain one seat's choices, with a budget of :func:`seat_nodes`."""
    first, for_lines = int(each * _FIRST_LOOK), _LINES_IN_CHOICES * nodes
    found = []
    for view, move in turns:
        found.append((yield from first_look(budget, view, move, first)))
    yield from _solve_ending(budget, found, first, for_lines)
    yield from _second_opinions(budget, found, nodes, for_lines)
    yield from _recheck_passed(budget, found, nodes, for_lines)

    costly = [one for one in found if one.cost >= _LEAST_EXPLAINED_COST]
    costly, moments = sorted(costly, key=lambda one: -one.cost)[:MOMENTS], list[Moment]()
    for one in costly:
        share = budget.left // (len(costly) - len(moments))
        moments.append((yield from explain(budget, one.view, as_choice(one), share)))
    return Verdicts([*map(as_choice, found)], moments)


def _solve_ending(budget: Budget, found: list[Comparison], nodes: int, kept: int) -> Work[None]:
    """Prove the estimates of an ending, from its last move back until one is too hard."""
    floor = (budget.left + kept) // 2  # Half of what can be spared stays for second opinions.
    for at, one in reversed(list(enumerate(found))):
        position = one.view.position
        if not isinstance(position, Shedding) or len(position.holders) > 2 or budget.left <= floor:
            return
        if not one.exact:
            again = yield from first_look(budget, one.view, one.played, nodes, budget.for_solver())
            if not again.exact:
                return
            found[at] = again


def _recheck_passed(budget: Budget, found: list[Comparison], nodes: int, kept: int) -> Work[None]:
    """Search longer where the first look chose the move played, the most open positions first.

    Good play leaves most of the budget for this, and its slips are the hardest to see.
    """

    def stake(at: int) -> float:
        chance = found[at].losses[found[at].view.turn]
        return chance * (1 - chance)

    passed = [at for at, one in enumerate(found) if one.played == one.best and not one.exact]
    for at in sorted(passed, key=stake, reverse=True):
        # A slip that turns up needs a comparison, a second look and playouts of its own.
        if budget.left - kept < 4 * nodes + BATCH_NODES or stake(at) < _LEAST_EXPLAINED_COST:
            return
        found[at] = yield from first_look(budget, found[at].view, found[at].played, nodes)
        if grade(found[at].cost):
            yield from _second_opinions(budget, [found[at]], nodes, kept)


def _second_opinions(budget: Budget, found: list[Comparison], nodes: int, kept: int) -> Work[None]:
    """Search the open verdicts again, and play out the very bad ones, while the budget lasts."""
    waiting = sorted((one for one in found if one.is_open), key=lambda one: -one.gap)
    very_bad = sum(map(needs_playouts, waiting))
    for at, one in enumerate(waiting):
        # A first batch of playouts for each of the others comes before more for this one, and
        # before a longer search of any but the moments.
        owed = BATCH_NODES * max(very_bad - at - 1, 0)
        spare = budget.left - kept - BATCH_NODES * (at < very_bad) - owed * (at >= MOMENTS)
        yield from _look_again(budget, one, nodes, spare)
        if needs_playouts(one):
            spare = budget.left - kept
            yield from confirm(budget, one, min(spare, max(spare - owed, BATCH_NODES)))


def _look_again(budget: Budget, found: Comparison, nodes: int, spare: int) -> Work[None]:
    """Weigh the two moves, and for a fault all the others too, as far as ``spare`` allows."""
    view, pair, limit = found.view, [found.played, found.best], budget.spent + spare
    if work_to_weigh(view, pair, nodes) > spare:
        return
    weighed = yield from weigh(budget, view, pair, nodes)
    settle(found, weighed)
    others = [move for move in view.legal_moves() if move not in pair]
    if grade(found.cost) and budget.spent + work_to_weigh(view, others, nodes) <= limit:
        weighed |= yield from weigh(budget, view, others, nodes)
        settle(found, weighed)
