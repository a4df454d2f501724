"""Analyse a position within a budget: solve it if that can be done, and else search it."""

import math
import threading
import time
from weakref import WeakKeyDictionary

from nlk.engine.network.weights import Weights
from nlk.engine.results import Analysis, Solution
from nlk.engine.search.evaluator import LEAF_CARDS, LEAF_SLOTS, SOLVER_NODES_PER_NODE, new_evaluator
from nlk.engine.search.tree import TREE, grow, is_settled
from nlk.engine.solver.ending import solve_in_slices
from nlk.engine.solver.tricks import clear
from nlk.kernel.convert import move_at, pack_view
from nlk.kernel.jit import Struct, new
from nlk.rules import Draw, Move, Position, Shedding, View

# Nodes between two looks at the clock: about a quarter of a millisecond.
_SLICE = 40
# Without a clock, between two returns to Python.
_LONG_SLICE = 200
# Left for the last slice and for handing the move over.
_RESERVE_MS = 0.8
# The share of the budget that the solver may use before the search takes over.
_SOLVER_SHARE = 0.7

_threads = threading.local()


class _Budget:
    """The limits of one search, in nodes, time or both. The clock starts when it is made."""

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


def analyse(
    view: View, weights: Weights, nodes: int | None, ms: float | None = None, playing: bool = False
) -> Analysis:
    """Search a deal that is not over, within at least one limit. With 0 nodes, look one move ahead.

    Nothing is random or kept between calls, so under ``nodes`` alone it repeats exactly.
    When ``playing``, the other seats are expected to slip, and the search stops early once one move
    is far ahead.
    """
    budget = _Budget(nodes, ms)
    tree, evaluator = _workspace(weights)
    tree["root"], tree["size"] = pack_view(view, evaluator["history"]), 0
    tree["noisy_opponents"] = playing
    evaluator["nodes"], evaluator["max_solver_cards"] = 0, LEAF_CARDS if nodes != 0 else 0
    if nodes != 0:
        clear(evaluator["solver"], LEAF_SLOTS)

    solution = _try_to_solve(view, evaluator, budget)
    if solution:
        # The network alone then ranks the best moves, or finds the hardest defence.
        evaluator["max_solver_cards"] = 0
    grow(tree, evaluator, 0)
    if not (solution and solution.best):
        _search(tree, evaluator, budget, may_stop_early=playing)

    spent = int(evaluator["nodes"])
    moves, losses = _ranked_moves(tree, view.position)
    if solution:
        assert isinstance(view.position, Shedding)
        move = _among_best(view, moves, solution)
        return Analysis(move, solution.losses(view.position), True, spent)
    return Analysis(moves[0], losses, False, spent)


def _search(tree: Struct, evaluator: Struct, budget: _Budget, may_stop_early: bool) -> None:
    while (used := budget.used(spent := int(evaluator["nodes"]))) < 1:
        if may_stop_early and is_settled(tree, used):
            break
        grow(tree, evaluator, int(min(spent + budget.slice, budget.nodes)))


def _ranked_moves(tree: Struct, position: Position) -> tuple[list[Move], tuple[float, ...]]:
    """The root's moves, by visits and then by value, and each seat's loss after the first."""
    root = tree["nodes"][0]
    if root["is_chance"]:
        return [Draw()], tuple(root["value"][: position.players].tolist())
    children = tree["nodes"][root["first_child"] :][: root["child_count"]]
    visits, values = children["visits"].tolist(), children["value"].tolist()
    order = sorted(range(len(children)), key=lambda at: (-visits[at], values[at][position.turn]))
    moves = [move_at(int(children["move"][at]), position) for at in order]
    return moves, tuple(values[order[0]][: position.players])


def _among_best(view: View, ranked: list[Move], solution: Solution) -> Move:
    """The search's favourite among the solver's best moves, or among all if the mover is lost."""
    position = view.position
    assert isinstance(position, Shedding)
    best = [move for move in (*ranked, *solution.best) if move in solution.best]
    if position.table and position.rules.take == "lowest":
        # This trick can circle, and a winning move that repeats a position may end in a draw.
        best.sort(key=lambda move: view.play(move).repetitions)
    return (best or ranked)[0]


def _try_to_solve(view: View, evaluator: Struct, budget: _Budget) -> Solution | None:
    position = view.position
    if not isinstance(position, Shedding) or len(position.holders) != 2 or budget.used(0) >= 1:
        return None
    step = int(min(budget.slice, budget.nodes / 4 + 1) * SOLVER_NODES_PER_NODE)
    for progress in solve_in_slices(position, evaluator["solver"], step):
        if isinstance(progress, Solution):
            evaluator["nodes"] = progress.nodes // SOLVER_NODES_PER_NODE
            return progress
        evaluator["nodes"] = progress // SOLVER_NODES_PER_NODE
        if budget.used(progress // SOLVER_NODES_PER_NODE) >= _SOLVER_SHARE:
            break
    return None


def _workspace(weights: Weights) -> tuple[Struct, Struct]:
    """Each thread has its own tree, and an evaluator for each network that is in use."""
    if not hasattr(_threads, "tree"):
        _threads.tree, _threads.evaluators = new(TREE), WeakKeyDictionary()
    if weights not in _threads.evaluators:
        _threads.evaluators[weights] = new_evaluator(weights)
    return _threads.tree, _threads.evaluators[weights]
