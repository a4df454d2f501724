"""Every legal move, searched alike, with the play that the engine expects after it."""

import math
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from nlk import engine
from nlk.analysis.arguments import (
    MOST_NODES,
    Moment,
    Network,
    checked_limits,
    checked_network,
    unfinished_view,
)
from nlk.analysis.endings import Prover, past_matters
from nlk.bots import Limits
from nlk.rules import Move, Shedding, View

# For each move when no limit is given. The solver's part takes up to half a second.
_USUAL_NODES, _USUAL_SOLVER_NODES = 2000, 4_000_000
# The least that the solver gets for writing out a proved line.
_LEAST_LINE_NODES = 100_000
# The share of a time limit that is for searching. The rest is for proved lines.
_SEARCH_SHARE = 0.9


@dataclass(frozen=True, slots=True)
class MoveAnalysis:
    """What :func:`analyse` found for one legal move.

    Attributes:
        move: The move, as ``view.legal_moves()`` has it.
        loses: Each seat's chance to lose after it, by seat. They sum to 1.
        exact: Whether ``loses`` is proved. If not, it is an estimate.
        line: The moves that the engine expects to follow, which ``View.play`` takes in turn. It
            stops before a card would be drawn, so in phase 1 it is often empty. An exact line goes
            to the deal's end if the limits allow.
        nodes: The work that the move's search took.
    """

    move: Move
    loses: tuple[float, ...]
    exact: bool
    line: tuple[Move, ...]
    nodes: int


def analyse(
    view: Moment, limits: Limits | None = None, *, network: Network = None
) -> list[MoveAnalysis]:
    """Search every legal move, and rank them by the mover's chance to lose.

    Each move gets a search of its own with the same budget, so a bad move's figures are as good as
    the best one's. The house rules and the view's repetitions count.

    Args:
        view: A deal that is not over. A ``Deal`` or a position stands for its view.
        limits: For all the moves together: at most 100 million ``nodes`` and 600,000 ``ms``.
            However small they are, each move's replies are looked at. Without limits each move gets
            2,000 nodes, and in an ending more for the solver. Only ``ms`` makes the answer vary.
        network: A network's file, in place of the bundled one.

    Returns:
        One entry for each legal move, the best first.

    Raises:
        IllegalMove: The deal is over.
        NlkError: An argument is of the wrong kind or out of range, or the file is no network.

    Examples:
        >>> from nlk.record import position_from_json
        >>> ending = {"players": 4, "phase": 2, "turn": 0, "trump": "h", "table": [], "played": 0,
        ...           "trick_size": 2, "hands": [["7c", "Ad"], ["8c"], [], []]}
        >>> for found in analyse(position_from_json(ending)):
        ...     print(found.move, found.loses, found.exact, *found.line)
        Ad (0.0, 1.0, 0.0, 0.0) True take 7c
        7c (1.0, 0.0, 0.0, 0.0) True 8c
    """
    view, limits, path = unfinished_view(view), checked_limits(limits), checked_network(network)
    engine.start(wait=True)  # Before the clock starts.
    deadline = math.inf if limits.ms is None else time.perf_counter() + limits.ms / 1000
    nodes, ms, solver_nodes = _budget_of_each(limits, len(view.legal_moves()))

    found = []
    for move in view.legal_moves():
        searched = engine.evaluate_move(view, move, nodes, ms, solver_nodes, path)
        line = () if searched.exact else engine.last_line(view.position)
        total = sum(searched.losses)
        loses = tuple(share / total for share in searched.losses)
        found.append(MoveAnalysis(move, loses, searched.exact, line, searched.nodes))

    # The best moves go first, in case the time does not last for every line.
    found.sort(key=lambda one: one.loses[view.turn])
    for at, one in enumerate(found):
        if one.exact:
            needed = 4 * one.nodes * engine.SOLVER_NODES_PER_NODE
            prover = Prover(max(solver_nodes, needed, _LEAST_LINE_NODES))
            found[at] = _proved(one, view.play(one.move), prover, deadline)
    return sorted(found, key=lambda one: one.loses[view.turn])


def analysis_to_json(found: MoveAnalysis) -> dict[str, Any]:
    """As the protocol and ``nlk analyse`` write it."""
    return {
        "move": str(found.move),
        "loses": list(found.loses),
        "exact": found.exact,
        "line": [str(move) for move in found.line],
        "nodes": found.nodes,
    }


def _budget_of_each(limits: Limits, moves: int) -> tuple[int, float | None, int]:
    """One move's nodes, time, and further positions for the solver."""
    if limits == Limits():
        return _USUAL_NODES, None, _USUAL_SOLVER_NODES
    nodes = MOST_NODES if limits.nodes is None else limits.nodes
    return nodes // moves, None if limits.ms is None else limits.ms * _SEARCH_SHARE / moves, 0


def _proved(found: MoveAnalysis, after: View, prover: Prover, deadline: float) -> MoveAnalysis:
    """Hold the solver's verdict against the deal's past, and add the line that bears it out."""
    if after.result:
        return found
    assert isinstance(after.position, Shedding)
    if past_matters(after):
        try:
            found = replace(found, loses=prover.solve(after).losses(after.position))
        except engine.BeyondSolver:
            return replace(found, exact=False)
    line, moves = list[Move](), prover.line(after)
    with suppress(engine.BeyondSolver):
        while time.perf_counter() < deadline and (move := next(moves, None)):
            line.append(move)
    return replace(found, line=tuple(line))
