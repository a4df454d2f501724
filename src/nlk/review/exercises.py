"""A costly choice as an exercise: the position as its player saw it, and what every move costs."""

from nlk.compat import TypedDict
from nlk.display import Scene, scene
from nlk.record.positions import notation
from nlk.review.budget import Budget, Work
from nlk.review.comparison import Comparison, confirm
from nlk.review.judging import THRESHOLDS, as_choice
from nlk.review.mistakes import MistakeKind, kind_of
from nlk.review.reasons import Moment, Why, explain
from nlk.review.weighing import ranking, settle, weigh
from nlk.rules import Collecting, Move, View

# Only a bad move is worth practising, and any move that a review would not fault is right.
LEAST_COST, _TOLERANCE = THRESHOLDS["bad"], THRESHOLDS["doubtful"]
# For the two lines from which a reason is read, and for those with the solver's help in an ending.
_LINE_NODES, _REASON_BUDGET = 4000, 16_000


class Exercise(TypedDict):
    """A mistake to be tried again. It needs no engine and no rules.

    Attributes:
        scene: The deal before the move, with no hand but the mover's.
        unseen: The cards that were still in the talon, lowest first.
        played: The move that was made.
        kind: What kind of mistake that was.
        why: What was wrong with it.
        chances: The mover's chance to lose after each legal move.
        right: The moves that are as good as the best, the best first.
        exact: Whether the solver proved all the ``chances``.
    """

    scene: Scene
    unseen: list[str]
    played: str
    kind: MistakeKind
    why: Why
    chances: dict[str, float]
    right: list[str]
    exact: bool


def exercise_from(budget: Budget, view: View, played: Move) -> Work[Exercise | None]:
    """The exercise, or ``None`` unless a fresh search and then playouts find the move bad too."""
    weighed = yield from weigh(budget, view, view.legal_moves())
    chances = {move: found.losses[view.turn] for move, found in weighed.items()}
    ranked = ranking(view, weighed)
    best = ranked[0]
    found = Comparison(view, played, best, (), 0.0, exact=False)
    settle(found, weighed)
    if found.cost < LEAST_COST:
        return None
    if not found.exact:
        yield from confirm(budget, found)
        if not found.is_confirmed:
            return None
    budget.nodes = budget.spent + _REASON_BUDGET
    moment = yield from explain(budget, view, as_choice(found), _LINE_NODES)
    position = view.position
    return {
        "scene": scene(view, shown=[view.turn]),
        "unseen": notation(sorted(position.talon)) if isinstance(position, Collecting) else [],
        "played": str(played),
        "kind": kind_of(position, played, best),
        "why": _why_of(moment),
        "chances": {str(move): round(chances[move], 4) for move in ranked},
        "right": [str(move) for move in ranked if chances[move] - chances[best] < _TOLERANCE],
        "exact": all(found.exact for found in weighed.values()),
    }


def _why_of(moment: Moment) -> Why:
    """The reason without the engine's lines. Of a proof, what goes wrong on the way says more."""
    found = moment.get("detail", moment)
    why = Why(reason=found["reason"], count=found["count"], rival=found["rival"])
    if "card" in found:
        why["card"] = found["card"]
    return why
