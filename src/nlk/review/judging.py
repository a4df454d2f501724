"""One choice: the best move, and what another one costs. A cost is a share of the loss."""

from dataclasses import replace
from typing import Literal

from nlk import engine
from nlk.compat import TypedDict
from nlk.rules import Collecting, Draw, IllegalMove, Move, Refusal, View, parse_move

Grade = Literal["doubtful", "bad", "very_bad"]

# Of the costs over half a point in bots' deals, about a half, a third and a tenth reach these.
THRESHOLDS: dict[Grade, float] = {"very_bad": 0.16, "bad": 0.08, "doubtful": 0.04}
NODES = 2000
# Keeps one position under a second. Real endings need a tenth of it.
_SOLVER_NODES = 4_000_000
# A verdict that someone will read is searched again, this many times as long.
_SECOND_LOOK = 4
_PLAYOUTS = 60


class Advice(TypedDict):
    """``loses`` has each seat's chance to lose after the move. It is ``exact`` or an estimate."""

    move: str
    loses: list[float]
    exact: bool


class Choice(TypedDict):
    """The move made after ``step`` others. ``better`` is null if none was found."""

    step: int
    seat: int
    played: str
    better: str | None
    loses: list[float]
    cost: float
    grade: Grade | None
    exact: bool


def advise(view: View, nodes: int = NODES) -> Advice:
    """What to play in a deal that is not over."""
    if view.result:
        raise IllegalMove(Refusal.DEAL_OVER)
    analysis = analyse(view, nodes)
    return {"move": str(analysis.move), "loses": rounded(analysis.losses), "exact": analysis.exact}


def judge(view: View, move: Move | str, nodes: int = NODES) -> Choice:
    """Compare a move with the best. A draw is judged as a decision, whichever card came."""
    move = parse_move(move) if isinstance(move, str) else move
    move = Draw() if isinstance(move, Draw) else move
    played, seat = after(view, move), view.turn
    best = analyse(view, nodes)
    losses, exact, cost = best.losses, best.exact, 0.0
    if best.move != move:
        # Both get the same search, so that neither gains from being looked at for longer.
        for budget in (nodes // 2, nodes * _SECOND_LOOK):
            (ours, ours_exact), (losses, theirs_exact) = (
                expected_losses(position, budget) for position in (played, after(view, best.move))
            )
            cost, exact = ours[seat] - losses[seat], ours_exact and theirs_exact
            losses = losses if cost > 0 else ours
            if exact or not grade(cost):
                break
    cost = round(max(cost, 0.0), 4)
    mark = grade(cost)
    # The harshest word needs a second opinion, by another method.
    if mark == "very_bad" and not exact and cost_by_playouts(view, move, best.move) <= 0:
        mark = "bad"
    return {
        "step": len(view.steps),
        "seat": seat,
        "played": str(move),
        "better": str(best.move) if cost else None,
        "loses": rounded(losses),
        "cost": cost,
        "grade": mark,
        "exact": exact,
    }


def cost_by_playouts(
    view: View, played: Move, better: Move, times: int = _PLAYOUTS, seed: int = 0
) -> float:
    def chance(position: View) -> float:
        if position.result:
            return position.result.share(view.turn)
        return engine.play_out(position, times, seed)[view.turn]

    return chance(after(view, played)) - chance(after(view, better))


def grade(cost: float) -> Grade | None:
    return next((name for name, least in THRESHOLDS.items() if cost >= least), None)


def after(view: View, move: Move) -> View:
    """For a draw, the moment at which the player is bound to it and has not yet seen the card."""
    position = view.position
    if move == Draw() and move in view.legal_moves() and isinstance(position, Collecting):
        return View.at(replace(position, must_draw=True))
    return view.play(move)


def expected_losses(view: View, nodes: int) -> tuple[tuple[float, ...], bool]:
    """Each seat's chance to lose, and whether that is exact."""
    if view.result:
        return tuple(map(view.result.share, range(view.position.players))), True
    analysis = analyse(view, nodes)
    return analysis.losses, analysis.exact


def analyse(view: View, nodes: int) -> engine.Analysis:
    """Search a deal that is not over, with the coach's cap on the solver."""
    return engine.evaluate(view, nodes, solver_nodes=_SOLVER_NODES)


def rounded(shares: tuple[float, ...] | list[float]) -> list[float]:
    return [round(share, 4) for share in shares]
