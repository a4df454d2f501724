"""One choice: the best move, and what another one costs. A cost is a share of the loss."""

from typing import Literal

from nlk import engine
from nlk.compat import TypedDict
from nlk.review.budget import Budget, Work, finish
from nlk.review.comparison import Comparison, compare, confirm, first_look
from nlk.rules import Draw, IllegalMove, Move, Refusal, View, parse_move

Grade = Literal["doubtful", "bad", "very_bad"]

# The least cost for each grade. In bots' deals, of the costs over 0.005, about a tenth are very
# bad, a third at least bad, and three fifths at least doubtful.
THRESHOLDS: dict[Grade, float] = {"very_bad": 0.16, "bad": 0.08, "doubtful": 0.04}
NODES = 2000
# Holds the solver to under a second on a position. Endings from real play need a tenth of it.
_SOLVER_NODES = 4_000_000
# The same where others wait for the engine, as on a server or in a device's worker.
SHARED_SOLVER_NODES = 500_000
# A move that gets a grade is searched again, with this many times the nodes.
_VERIFICATION_FACTOR = 4


class Advice(TypedDict):
    """The engine's move in a position, as :func:`advise` returns it.

    Attributes:
        move: The move, in the notation that ``Deal.play`` takes.
        loses: Each seat's chance to lose after it.
        exact: Whether the solver proved ``loses``. If not, they are an estimate.
    """

    move: str
    loses: list[float]
    exact: bool


class Choice(TypedDict):
    """The verdict on one move, as :func:`judge` returns it.

    Attributes:
        step: How many moves of the deal came before this one.
        seat: Who made the move.
        played: The move, in notation. A draw does not name its card.
        better: The engine's move, or ``None`` if it found none better.
        loses: Each seat's chance to lose after the better of the two moves.
        cost: How much the move raised its player's chance to lose, from 0 to 1.
        grade: ``"doubtful"`` from a cost of 0.04, ``"bad"`` from 0.08, ``"very_bad"`` from 0.16,
            and else ``None``. An estimate is very bad only if playouts also find the move worse.
        exact: Whether the solver proved the cost. If not, it is an estimate.
    """

    step: int
    seat: int
    played: str
    better: str | None
    loses: list[float]
    cost: float
    grade: Grade | None
    exact: bool


def advise(view: View, nodes: int = NODES) -> Advice:
    """Find the best move for the player whose turn it is.

    Args:
        view: A deal that is not over.
        nodes: The search's budget. The same budget always gives the same advice.

    Returns:
        The move, and each seat's chance to lose after it.

    Raises:
        IllegalMove: The deal is over.

    Examples:
        >>> from nlk import View
        >>> from nlk.record import position_from_json
        >>> ending = {"players": 4, "phase": 2, "turn": 0, "trump": "h", "table": [], "played": 0,
        ...           "trick_size": 2, "hands": [["7c", "Ad"], ["8c"], [], []]}
        >>> view = View.at(position_from_json(ending))
        >>> advise(view)
        {'move': 'Ad', 'loses': [0.0, 1.0, 0.0, 0.0], 'exact': True}
    """
    return finish(advising(view, nodes, _SOLVER_NODES))


def advising(
    view: View, nodes: int = NODES, solver_nodes: int = SHARED_SOLVER_NODES
) -> Work[Advice]:
    """The work of :func:`advise`: one search, and at most one run of the solver."""
    if view.result:
        raise IllegalMove(Refusal.DEAL_OVER)
    analysis = yield from Budget().search(view, nodes, solver_nodes)
    return {"move": str(analysis.move), "loses": rounded(analysis.losses), "exact": analysis.exact}


def judge(view: View, move: Move | str, nodes: int = NODES) -> Choice:
    """Compare a move with the engine's best, and grade it.

    Args:
        view: The deal before the move.
        move: A move or its notation. A draw is judged as the decision to draw, whichever card came.
        nodes: The budget for finding the best move. Comparing the two moves takes more.

    Returns:
        The move's cost and grade, and a better move if there is one.

    Raises:
        IllegalMove: The rules refuse the move, or the deal is over.
        BadSetup: The text is not a move.

    Examples:
        >>> from nlk import View
        >>> from nlk.record import position_from_json
        >>> ending = {"players": 4, "phase": 2, "turn": 0, "trump": "h", "table": [], "played": 0,
        ...           "trick_size": 2, "hands": [["7c", "Ad"], ["8c"], [], []]}
        >>> view = View.at(position_from_json(ending))
        >>> choice = judge(view, "7c")
        >>> choice["grade"], choice["better"], choice["cost"]
        ('very_bad', 'Ad', 1.0)
    """
    return finish(judging(view, move, nodes, _SOLVER_NODES))


def judging(
    view: View, move: Move | str, nodes: int = NODES, solver_nodes: int = SHARED_SOLVER_NODES
) -> Work[Choice]:
    """The work of :func:`judge`: at most five searches and runs of the solver, then playouts."""
    move = parse_move(move) if isinstance(move, str) else move
    engine.view_after(view, Draw() if isinstance(move, Draw) else move)  # Raises if it is refused.
    budget = Budget()
    found = yield from first_look(budget, view, move, nodes, solver_nodes)
    if found.is_open and grade(found.cost):
        yield from compare(budget, found, nodes * _VERIFICATION_FACTOR, solver_nodes)
    if needs_playouts(found):
        yield from confirm(budget, found)
    return as_choice(found)


def needs_playouts(found: Comparison) -> bool:
    """An estimate gets the worst grade only if playouts agree that the move is worse."""
    return grade(found.cost) == "very_bad" and not (found.exact or found.is_confirmed)


def as_choice(found: Comparison) -> Choice:
    return {
        "step": len(found.view.steps),
        "seat": found.view.turn,
        "played": str(found.played),
        "better": str(found.best) if found.cost else None,
        "loses": rounded(found.losses),
        "cost": found.cost,
        "grade": "bad" if needs_playouts(found) else grade(found.cost),
        "exact": found.exact,
    }


def grade(cost: float) -> Grade | None:
    return next((name for name, least in THRESHOLDS.items() if cost >= least), None)


def analyse(view: View, nodes: int) -> engine.Analysis:
    """Search a deal that is not over, with the coach's cap on the solver."""
    return engine.evaluate(view, nodes, solver_nodes=_SOLVER_NODES)


def rounded(shares: tuple[float, ...] | list[float]) -> list[float]:
    return [round(share, 4) for share in shares]
