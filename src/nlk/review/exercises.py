"""A costly choice as an exercise: the position as its player saw it, and what every move costs."""

from nlk.compat import TypedDict
from nlk.display import Scene, scene
from nlk.review.budget import Budget, Work
from nlk.review.comparison import Comparison, confirm, view_after
from nlk.review.judging import THRESHOLDS
from nlk.review.mistakes import MistakeKind, kind_of
from nlk.rules import Move, View

# Only a bad move is worth practising, and any move that a review would not fault is right.
LEAST_COST, _TOLERANCE = THRESHOLDS["bad"], THRESHOLDS["doubtful"]
# Every move gets a short search. The one played and those near the best get a long one too.
_SHORT_NODES, _LONG_NODES, _CONTENDER_MARGIN = 300, 1500, 0.12
_SOLVER_NODES = 100_000


class Exercise(TypedDict):
    """A mistake to be tried again. It needs no engine and no rules.

    Attributes:
        scene: The deal before the move, with no hand but the mover's.
        played: The move that was made.
        kind: What kind of mistake that was.
        chances: The mover's chance to lose after each legal move.
        right: The moves that are as good as the best, the best first.
        exact: Whether the solver proved all the ``chances``.
    """

    scene: Scene
    played: str
    kind: MistakeKind
    chances: dict[str, float]
    right: list[str]
    exact: bool


def exercise_from(budget: Budget, view: View, played: Move) -> Work[Exercise | None]:
    """The exercise, or ``None`` unless a fresh search and then playouts find the move bad too."""
    chances, exact = yield from _weigh_moves(budget, view, played)
    ranked = sorted(chances, key=lambda move: chances[move])
    best = ranked[0]
    cost = chances[played] - chances[best]
    if cost < LEAST_COST:
        return None
    if not exact:
        found = Comparison(view, played, best, (), cost, exact)
        yield from confirm(budget, found)
        if not found.is_confirmed:
            return None
    return {
        "scene": scene(view, shown=[view.turn]),
        "played": str(played),
        "kind": kind_of(view.position, played, best),
        "chances": {str(move): round(chances[move], 4) for move in ranked},
        "right": [str(move) for move in ranked if chances[move] - chances[best] < _TOLERANCE],
        "exact": exact,
    }


def _weigh_moves(budget: Budget, view: View, played: Move) -> Work[tuple[dict[Move, float], bool]]:
    """The mover's chance to lose after each legal move, and whether all of those are exact."""
    chances, unproved = dict[Move, float](), set(view.legal_moves())

    def weigh(move: Move, nodes: int, solver_nodes: int = 0) -> Work[None]:
        losses, exact = yield from budget.losses(view_after(view, move), nodes, solver_nodes)
        chances[move] = losses[view.turn]
        if exact:
            unproved.remove(move)

    for move in view.legal_moves():
        yield from weigh(move, _SHORT_NODES, _SOLVER_NODES)
    limit = min(chances.values()) + _CONTENDER_MARGIN
    for move in view.legal_moves():
        if move in unproved and (move == played or chances[move] < limit):
            yield from weigh(move, _LONG_NODES)
    return chances, not unproved
