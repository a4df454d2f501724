"""The engine: what to play, what a position is worth, and who loses an ending.

This is all that the layers above may use of it. Importing it needs only the standard library, and
only plain Python values go in and come out, so any :class:`~nlk.engine.backend.Backend` can do the
work. Each function waits until the engine is loaded, which takes about a minute the first time on
a machine. A caller that must not wait asks :func:`is_ready` first. In a browser nothing can wait,
and :func:`use_webassembly` must come first.

A *node* is the search's unit of work: one evaluation of the network, or 32 of the solver's
positions. :func:`solve` and ``solver_nodes`` count the solver's positions themselves.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from nlk.engine.core import SOLVER_NODES_PER_NODE
from nlk.engine.loading import (
    is_compiled,
    is_down,
    is_ready,
    load_backend,
    ready_backend,
    start,
    use_webassembly,
)
from nlk.engine.results import Analysis, BeyondSolver, Playout, Solution, Timing
from nlk.rules import Collecting, Draw, Move, Position, Shedding, View

__all__ = [
    "MAX_SOLVER_NODES",
    "SOLVER_NODES_PER_NODE",
    "Analysis",
    "BeyondSolver",
    "Playout",
    "Solution",
    "Timing",
    "bench",
    "check_network",
    "choose_move",
    "evaluate",
    "evaluate_move",
    "is_compiled",
    "is_down",
    "is_ready",
    "last_line",
    "network_id",
    "play_out",
    "solve",
    "start",
    "truncated_playout",
    "use_webassembly",
    "view_after",
]

MAX_SOLVER_NODES = 200_000_000


def choose_move(
    view: View, nodes: int | None, ms: float | None = None, network: Path | None = None
) -> Analysis:
    """Search as a player does: expect the others to slip, and stop once one move is far ahead.

    That loses fewer deals in less time than :func:`evaluate`, but its ``losses`` are biased.

    Args:
        view: A deal that is not over.
        nodes: The most work to do. With 0 it looks one move ahead. ``None`` needs ``ms``.
        ms: The most time to take. Without it, the same call always gives the same answer.
        network: A network's file, in place of the bundled one.
    """
    return ready_backend().search(view, nodes, ms, network, playing=True)


def evaluate(
    view: View,
    nodes: int | None,
    ms: float | None = None,
    solver_nodes: int = MAX_SOLVER_NODES,
    network: Path | None = None,
) -> Analysis:
    """Search as a judge does: expect everyone's best play, and use the whole budget.

    Args:
        view: A deal that is not over.
        nodes: As for :func:`choose_move`.
        ms: As for :func:`choose_move`.
        solver_nodes: A further budget for solving an ending that the search left inexact. It is
            not used under ``ms``. The result's ``nodes`` include this work.
        network: As for :func:`choose_move`.
    """
    analysis = ready_backend().search(view, nodes, ms, network, playing=False)
    if analysis.exact or ms is not None or not solver_nodes:
        return analysis
    position = view.position
    if not isinstance(position, Shedding) or len(position.holders) != 2:
        return analysis
    try:
        solution = ready_backend().solve(position, solver_nodes)
    except BeyondSolver:
        return replace(analysis, nodes=analysis.nodes + solver_nodes // SOLVER_NODES_PER_NODE)
    keep = analysis.move in solution.best or not solution.best
    move = analysis.move if keep else solution.best[0]
    spent = analysis.nodes + solution.nodes // SOLVER_NODES_PER_NODE
    return Analysis(move, solution.losses(position), True, spent, analysis.root_moves)


def evaluate_move(
    view: View,
    move: Move,
    nodes: int,
    ms: float | None = None,
    solver_nodes: int = 0,
    network: Path | None = None,
) -> Analysis:
    """What :func:`evaluate` says of the deal after a legal move, even one that draws or ends it."""
    after = view_after(view, move)
    if after.result:
        return Analysis(move, tuple(map(after.result.share, range(view.position.players))), True, 0)
    found = evaluate(after, nodes, ms, solver_nodes, network)
    return Analysis(move, found.losses, found.exact, found.nodes)


def view_after(view: View, move: Move) -> View:
    """The view after a move. After a draw, the player must draw but has not yet seen the card."""
    position = view.position
    if move == Draw() and move in view.legal_moves() and isinstance(position, Collecting):
        return View.at(replace(position, must_draw=True))
    return view.play(move)


def last_line(position: Position) -> tuple[Move, ...]:
    """The principal variation of this thread's last search, which was in ``position``'s phase."""
    return ready_backend().last_line(position)


def solve(position: Position, max_nodes: int = MAX_SOLVER_NODES) -> Solution:
    """Solve a phase-2 position with two holders. Earlier repetitions play no part.

    Raises:
        BeyondSolver: It is another kind of position, or ``max_nodes`` were not enough.
        BadSetup: The position cannot arise in play.
    """
    position.check()
    ending = _as_ending(position)
    return ready_backend().solve(ending, max_nodes)


def play_out(view: View, times: int, seed: int = 0) -> tuple[float, ...]:
    """Each seat's mean share of the loss when the network plays the deal out ``times`` times."""
    return ready_backend().play_out(view, times, seed)


def truncated_playout(view: View, nodes: int, seed: int = 0) -> Playout:
    """Play the deal out once. After about ``nodes`` the network estimates the rest."""
    return ready_backend().truncated_playout(view, nodes, seed)


def network_id() -> str:
    """Twelve hex digits that name the bundled network's weights, the same in every build."""
    return f"{ready_backend().network_digest():012x}"


def bench(threads: int) -> Iterator[Timing]:
    """Time a fixed workload: random deals on one thread and on several, the solver, the search."""
    return ready_backend().bench(threads)


def check_network(path: Path) -> None:
    """Raise an ``NlkError`` if the file is no network. This does not wait for the compiler."""
    load_backend().check_network(path)


def _as_ending(position: Position) -> Shedding:
    if not isinstance(position, Shedding):
        raise BeyondSolver("only phase 2 can be solved")
    if len(position.holders) != 2:
        raise BeyondSolver(f"the solver needs two holders, not {len(position.holders)}")
    return position
