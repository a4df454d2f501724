"""A costly choice as an exercise: the position as its player saw it, and what every move costs."""

from typing import NamedTuple

from nlk.compat import TypedDict
from nlk.display import Scene, scene
from nlk.record.positions import notation
from nlk.review.budget import Budget, Work
from nlk.review.comparison import Comparison, confirm, view_after
from nlk.review.judging import THRESHOLDS, as_choice
from nlk.review.mistakes import MistakeKind, kind_of
from nlk.review.reasons import Moment, Why, explain
from nlk.rules import Collecting, Move, View

# Only a bad move is worth practising, and any move that a review would not fault is right.
LEAST_COST, _TOLERANCE = THRESHOLDS["bad"], THRESHOLDS["doubtful"]
# Every move gets a short search. The one played and those near the best get a long one too.
_SHORT_NODES, _LONG_NODES, _CONTENDER_MARGIN = 300, 1500, 0.12
_SOLVER_NODES = 100_000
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


class _Weighed(NamedTuple):
    """Each seat's chance to lose after a move, and whether that is exact."""

    losses: tuple[float, ...]
    exact: bool


def exercise_from(budget: Budget, view: View, played: Move) -> Work[Exercise | None]:
    """The exercise, or ``None`` unless a fresh search and then playouts find the move bad too."""
    weighed = yield from _weigh_moves(budget, view, played)
    chances = {move: found.losses[view.turn] for move, found in weighed.items()}
    ranked = sorted(chances, key=lambda move: chances[move])
    best = ranked[0]
    is_proved = weighed[best].exact and weighed[played].exact
    gap = chances[played] - chances[best]
    found = Comparison(view, played, best, weighed[best].losses, gap, is_proved)
    if found.cost < LEAST_COST:
        return None
    if not is_proved:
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


def _weigh_moves(budget: Budget, view: View, played: Move) -> Work[dict[Move, _Weighed]]:
    def weigh(move: Move, nodes: int, solver_nodes: int = 0) -> Work[_Weighed]:
        return _Weighed(*(yield from budget.losses(view_after(view, move), nodes, solver_nodes)))

    weighed = {}
    for move in view.legal_moves():
        weighed[move] = yield from weigh(move, _SHORT_NODES, _SOLVER_NODES)
    limit = min(found.losses[view.turn] for found in weighed.values()) + _CONTENDER_MARGIN
    for move, found in weighed.items():
        if not found.exact and (move == played or found.losses[view.turn] < limit):
            weighed[move] = yield from weigh(move, _LONG_NODES)
    return weighed


def _why_of(moment: Moment) -> Why:
    """The reason without the engine's lines. Of a proof, what goes wrong on the way says more."""
    found = moment.get("detail", moment)
    why = Why(reason=found["reason"], count=found["count"], rival=found["rival"])
    if "card" in found:
        why["card"] = found["card"]
    return why
