"""Analyse a position within a budget: solve it if that can be done, and else search it."""

import math
import time

from nlk.engine.core import LEAF_SLOTS, SOLVER_NODES_PER_NODE, Core
from nlk.engine.driver.ending import solve_in_slices
from nlk.engine.results import Analysis, RootMove, Solution
from nlk.kernel.numbering import move_at, view_numbers
from nlk.rules import Move, Position, Shedding, View

# Nodes between two looks at the clock: about a quarter of a millisecond.
_SLICE = 40
# Without a clock, between two returns to Python.
_LONG_SLICE = 200
# Left for the last slice and for handing the move over.
_RESERVE_MS = 0.8
# The share of the budget that the solver may use before the search takes over.
_SOLVER_SHARE = 0.7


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
    core: Core, view: View, nodes: int | None, ms: float | None = None, playing: bool = False
) -> Analysis:
    """Search a deal that is not over, within at least one limit. With 0 nodes, look one move ahead.

    Nothing is random or kept between calls, so under ``nodes`` alone it repeats exactly.
    When ``playing``, the other seats are expected to slip, and the search stops early once one move
    is far ahead.
    """
    budget = _Budget(nodes, ms)
    if nodes != 0:
        core.call("clear_solver", LEAF_SLOTS)
    solution, spent = _try_to_solve(core, view.position, budget)
    core.send(view_numbers(view))
    # Once it is solved, the network alone ranks the best moves, or finds the hardest defence.
    core.call("begin_search", spent, int(playing), int(nodes != 0 and not solution))
    spent = core.call("grow", 0)
    if not (solution and solution.best):
        spent = _search(core, budget, spent, may_stop_early=playing)

    ranked = _ranked_moves(core, view.position)
    if solution:
        assert isinstance(view.position, Shedding)
        move = _among_best(view, [root.move for root in ranked], solution)
        return Analysis(move, solution.losses(view.position), True, spent, ranked)
    return Analysis(ranked[0].move, ranked[0].losses, False, spent, ranked)


def _search(core: Core, budget: _Budget, spent: int, may_stop_early: bool) -> int:
    while (used := budget.used(spent)) < 1:
        if may_stop_early and core.call("is_settled", used):
            break
        spent = core.call("grow", int(min(spent + budget.slice, budget.nodes)))
    return spent


def _ranked_moves(core: Core, position: Position) -> tuple[RootMove, ...]:
    """The root's moves, by visits and then by value."""
    width = 2 + position.players
    numbers = core.receive(width * core.call("list_root_moves"))
    rows = [numbers[at : at + width] for at in range(0, len(numbers), width)]
    rows.sort(key=lambda row: (-row[1], row[2 + position.turn]))
    return tuple(
        RootMove(move_at(int(move), position), int(visits), tuple(losses))
        for move, visits, *losses in rows
    )


def _among_best(view: View, ranked: list[Move], solution: Solution) -> Move:
    """The search's favourite among the solver's best moves, or among all if the mover is lost."""
    position = view.position
    assert isinstance(position, Shedding)
    best = [move for move in (*ranked, *solution.best) if move in solution.best]
    if position.table and position.rules.take == "lowest":
        # This trick can circle, and a winning move that repeats a position may end in a draw.
        best.sort(key=lambda move: view.play(move).repetitions)
    return (best or ranked)[0]


def _try_to_solve(core: Core, position: Position, budget: _Budget) -> tuple[Solution | None, int]:
    """The solution, if the solver's share of the budget finds it, and the nodes spent."""
    if not isinstance(position, Shedding) or len(position.holders) != 2 or budget.used(0) >= 1:
        return None, 0
    step, spent = int(min(budget.slice, budget.nodes / 4 + 1) * SOLVER_NODES_PER_NODE), 0
    for progress in solve_in_slices(core, position, step):
        if isinstance(progress, Solution):
            return progress, progress.nodes // SOLVER_NODES_PER_NODE
        spent = progress // SOLVER_NODES_PER_NODE
        if budget.used(spent) >= _SOLVER_SHARE:
            break
    return None, spent
