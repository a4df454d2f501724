"""One player's own choices in one deal, judged cheaply enough for a phone to do it after each.

The progress page sets these costs against those of the bots, which ``benchmarks.levels`` measures
with :func:`compare_choices`. After a change to what that finds, run the benchmark again.
"""

from collections.abc import Container, Sequence

from nlk import engine
from nlk.compat import TypedDict
from nlk.record import Record
from nlk.review.budget import Budget, Work
from nlk.review.comparison import Comparison, compare, first_look
from nlk.review.exercises import LEAST_COST, Exercise, exercise_from
from nlk.review.judging import grade
from nlk.review.mistakes import kind_of
from nlk.rules import Collecting, IllegalMove, Move, Refusal, View

FORMAT_VERSION = 1

# The search for a choice's best move. A seeming mistake is compared again with more.
NODES, _SECOND_LOOK_FACTOR = 500, 2
# Past this many choices each gets less search, so that a drawn-out deal does not drain a battery.
_USUAL_CHOICES = 100
# A deal yields at most this many exercises, from among this many of its costliest choices.
_MOST_EXERCISES, _MOST_CANDIDATES = 2, 3
# A slice ends once it has done this much work, or has replayed this many moves.
_SLICE_NODES, _SLICE_MOVES = 1000, 200


class Total(TypedDict):
    """A number of choices, and the sum of their costs as a share of one loss."""

    count: int
    cost: float


class Totals(TypedDict):
    """What a player's choices in one deal cost.

    Attributes:
        phases: All the choices of phase 1, and all those of phase 2.
        kinds: The choices that were doubtful or worse, by their ``MistakeKind``.
    """

    phases: list[Total]
    kinds: dict[str, Total]


class Judgement(TypedDict):
    """How one seat played one deal.

    Attributes:
        version: The version of this format.
        network: Twelve hex digits of a hash of the weights that judged it.
        totals: What the choices cost.
        exercises: The costliest mistakes that stood up to a second opinion, the costliest first.
    """

    version: int
    network: str
    totals: Totals
    exercises: list[Exercise]


class JudgingJob:
    """Judges a seat in a record's first deal. Call :meth:`step` until it ``is_whole``.

    Moves that a bot made for the player are left out.

    Raises:
        IllegalMove: The record has no such seat.
    """

    def __init__(self, record: Record, seat: int) -> None:
        if not 0 <= seat < record.match.players:
            raise IllegalMove(Refusal.NO_SUCH_SEAT, seat=str(seat))
        self._budget = Budget()
        self._work = self._judge(record, seat)
        self._judgement: Judgement | None = None

    @property
    def is_whole(self) -> bool:
        return self._judgement is not None

    def step(self) -> None:
        """Do a slice of the work. That takes some hundredths of a second on a desktop."""
        start = self._budget.spent
        for _ in self._work:
            # A pause with no work behind it comes from replaying moves.
            if not 0 < self._budget.spent - start < _SLICE_NODES:
                return

    def result(self) -> Judgement:
        """The judgement. Whatever work is left is done first."""
        for _ in self._work:
            pass
        assert self._judgement
        return self._judgement

    def _judge(self, record: Record, seat: int) -> Work[None]:
        deal, by_bots = record.match.deals[0].view, set(record.bot_moves.get(0, ()))
        found = yield from compare_choices(self._budget, deal, seat, by_bots)
        exercises = yield from _exercises_from(self._budget, found)
        self._judgement = {
            "version": FORMAT_VERSION,
            "network": engine.network_id(),
            "totals": totals_of(found),
            "exercises": exercises,
        }


def judge_own_play(record: Record, seat: int) -> Judgement:
    """All of a :class:`JudgingJob` at once."""
    return JudgingJob(record, seat).result()


def compare_choices(
    budget: Budget, deal: View, seat: int, left_out: Container[int] = ()
) -> Work[list[Comparison]]:
    """Set each of a seat's choices beside the best move, except at the steps ``left_out``."""
    view, choices = View.at(deal.start), list[tuple[View, Move]]()
    for index, step in enumerate(deal.steps):
        if step.seat == seat and index not in left_out and len(view.legal_moves()) > 1:
            choices.append((view, step.move))
        view = view.play(step.move)
        if (index + 1) % _SLICE_MOVES == 0:
            yield

    nodes, found = NODES * _USUAL_CHOICES // max(len(choices), _USUAL_CHOICES), []
    for view, move in choices:
        one = yield from first_look(budget, view, move, nodes)
        if one.is_open and grade(one.cost):
            yield from compare(budget, one, nodes * _SECOND_LOOK_FACTOR)
        found.append(one)
    return found


def totals_of(found: Sequence[Comparison]) -> Totals:
    phases: list[list[float]] = [[], []]
    kinds: dict[str, list[float]] = {}
    for one in found:
        position = one.view.position
        phases[0 if isinstance(position, Collecting) else 1].append(one.cost)
        if grade(one.cost):
            kinds.setdefault(kind_of(position, one.played, one.best), []).append(one.cost)
    return {
        "phases": [_total(costs) for costs in phases],
        "kinds": {kind: _total(costs) for kind, costs in kinds.items()},
    }


def _total(costs: list[float]) -> Total:
    return {"count": len(costs), "cost": round(sum(costs, 0.0), 4)}


def _exercises_from(budget: Budget, found: Sequence[Comparison]) -> Work[list[Exercise]]:
    # Where play went round in circles, one position stands for all its repeats.
    costly = {one.view.position: one for one in reversed(found) if one.cost >= LEAST_COST}
    exercises: list[Exercise] = []
    for one in sorted(costly.values(), key=lambda one: -one.cost)[:_MOST_CANDIDATES]:
        if exercise := (yield from exercise_from(budget, one.view, one.played)):
            exercises.append(exercise)
        if len(exercises) == _MOST_EXERCISES:
            break
    return exercises
