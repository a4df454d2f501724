"""Think about a position: solve it if that can be done in time, and else search it."""

import math
import threading
import time
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from nlk.engine.ending import MAX_NODES, BeyondSolver, Solution, solve, solving
from nlk.engine.evaluator import LEAF_CARDS, LEAF_SLOTS, SOLVER_NODES_PER_NODE, new_evaluator
from nlk.engine.solver import clear
from nlk.engine.tree import TREE, grow, is_settled
from nlk.engine.weights import Weights
from nlk.kernel.convert import move_at, pack_view
from nlk.kernel.jit import Struct, new
from nlk.rules import Draw, Move, Shedding, View

# Nodes between two looks at the clock: about a quarter of a millisecond.
_SLICE = 40
# Without a clock, between two returns to Python.
_LONG_SLICE = 200
# Left for the last slice and for handing the move over.
_RESERVE_MS = 0.8

_threads = threading.local()


@dataclass(frozen=True, slots=True)
class Thought:
    """The move, and each seat's expected share of the loss. ``exact`` if the solver said so."""

    move: Move
    losses: tuple[float, ...]
    exact: bool
    nodes: int


class _Budget:
    def __init__(self, nodes: int | None, ms: float | None) -> None:
        self.nodes = math.inf if nodes is None else nodes
        self.slice = _LONG_SLICE if ms is None else _SLICE
        self._seconds = math.inf if ms is None else (ms - _RESERVE_MS) / 1000
        self._start = time.perf_counter()

    def used(self, nodes: int) -> float:
        """The share that is gone, of whichever limit is nearer."""
        if self.nodes <= 0 or self._seconds <= 0:
            return 1
        return max(nodes / self.nodes, (time.perf_counter() - self._start) / self._seconds)


def think(
    view: View, weights: Weights, nodes: int | None, ms: float | None = None, playing: bool = False
) -> Thought:
    """Search a deal that is not over, within at least one limit. With 0 nodes, look one move ahead.

    Nothing is random or kept between calls, so under ``nodes`` alone it repeats exactly.
    When ``playing``, it counts on the others' slips, and stops once its mind is made up. That wins
    more deals in less time, but judges less fairly.
    """
    budget = _Budget(nodes, ms)
    tree, ev = _workspace(weights)
    tree["root"], tree["size"] = pack_view(view, ev["history"]), 0
    tree["fallible"] = playing
    ev["nodes"], ev["solve_up_to"] = 0, LEAF_CARDS if nodes != 0 else 0
    if nodes != 0:
        clear(ev["solver"], LEAF_SLOTS)

    solution = _try_to_solve(view, ev, budget)
    if solution:
        # The network alone then ranks the best moves, or finds the hardest defence.
        ev["solve_up_to"] = 0
    grow(tree, ev, 0)
    while (used := budget.used(spent := int(ev["nodes"]))) < 1 and not (solution and solution.best):
        if playing and is_settled(tree, used):
            break
        grow(tree, ev, int(min(spent + budget.slice, budget.nodes)))

    root, position = tree["nodes"][0], view.position
    children = tree["nodes"][root["first_child"] :][: root["children"]]
    if root["draws"]:
        return Thought(
            Draw(), tuple(root["value"][: position.players].tolist()), False, int(ev["nodes"])
        )
    scores = zip(
        (-children["visits"]).tolist(), children["value"][:, view.turn].tolist(), strict=True
    )
    ranked = sorted(zip(scores, range(len(children)), strict=True))
    moves = [move_at(int(children["move"][index]), position) for _, index in ranked]
    if not solution:
        losses = children["value"][ranked[0][1], : position.players].tolist()
        return Thought(moves[0], tuple(losses), False, int(ev["nodes"]))

    assert isinstance(position, Shedding)
    if solution.best:
        # Where a trick can circle, a winning move that repeats the position makes no headway.
        moves = [move for move in (*moves, *solution.best) if move in solution.best]
        if position.table and position.rules.take == "lowest":
            moves.sort(key=lambda move: view.play(move).repetitions)
    return Thought(moves[0], _shares(position, solution), True, int(ev["nodes"]))


def value(
    view: View,
    weights: Weights,
    nodes: int | None,
    ms: float | None = None,
    solver_nodes: int = MAX_NODES,
) -> Thought:
    """Like :func:`think`, but without a clock it goes on to solve whatever the solver can."""
    thought, position = think(view, weights, nodes, ms), view.position
    if thought.exact or ms is not None or not isinstance(position, Shedding):
        return thought
    try:
        solution = solve(position, solver_nodes)
    except BeyondSolver:
        return thought
    move = thought.move if thought.move in solution.best or not solution.best else solution.best[0]
    return Thought(move, _shares(position, solution), True, thought.nodes)


def _shares(position: Shedding, solution: Solution) -> tuple[float, ...]:
    losers = position.holders if solution.loser is None else [solution.loser]
    return tuple((seat in losers) / len(losers) for seat in range(position.players))


def _try_to_solve(view: View, ev: Struct, budget: _Budget) -> Solution | None:
    position = view.position
    if not isinstance(position, Shedding) or len(position.holders) != 2 or budget.used(0) >= 1:
        return None
    step = int(min(budget.slice, budget.nodes / 4 + 1) * SOLVER_NODES_PER_NODE)
    for progress in solving(position, ev["solver"], step):
        if isinstance(progress, Solution):
            ev["nodes"] = progress.nodes // SOLVER_NODES_PER_NODE
            return progress
        ev["nodes"] = progress // SOLVER_NODES_PER_NODE
        if budget.used(progress // SOLVER_NODES_PER_NODE) >= 0.7:
            break
    return None


def _workspace(weights: Weights) -> tuple[Struct, Struct]:
    """Each thread has its own tree, and an evaluator for each network that is in use."""
    if not hasattr(_threads, "tree"):
        _threads.tree, _threads.evaluators = new(TREE), WeakKeyDictionary()
    if weights not in _threads.evaluators:
        _threads.evaluators[weights] = new_evaluator(weights)
    return _threads.tree, _threads.evaluators[weights]
