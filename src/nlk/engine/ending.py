"""Solve an ending: who loses under perfect play, and which moves are best."""

from collections.abc import Iterator
from dataclasses import dataclass

from nlk.engine.heads_up import ESCAPES, LOSES, UNKNOWN
from nlk.engine.solver import CIRCLES, MAX_SLOTS, SOLVER, mover_fate
from nlk.kernel.convert import pack
from nlk.kernel.jit import Struct, new
from nlk.rules import Move, NlkError, Position, Shedding

MAX_NODES = 200_000_000
# Nodes between two returns to Python, which is when Ctrl-C is seen.
_SLICE = 250_000


class BeyondSolver(NlkError):
    """The position has no exact answer here."""


@dataclass(frozen=True, slots=True)
class Solution:
    """``loser`` is ``None`` if perfect play circles. ``best`` is empty if the mover is lost."""

    loser: int | None
    best: tuple[Move, ...]
    nodes: int


def solve(position: Position, max_nodes: int = MAX_NODES) -> Solution:
    """Solve a position with two holders. Earlier repetitions play no part."""
    position.check()
    if not isinstance(position, Shedding):
        raise BeyondSolver("only phase 2 can be solved")
    if len(position.holders) != 2:
        raise BeyondSolver(f"the solver needs two holders, not {len(position.holders)}")
    solver = new(SOLVER)
    # Touching a table costs more than solving a small ending, so it grows with the cards.
    solver["slots"] = min(MAX_SLOTS, 64 << sum(map(len, position.hands)) + len(position.table))
    for progress in solving(position, solver, _SLICE):
        if isinstance(progress, Solution):
            return progress
        if progress >= max_nodes:
            break
    raise BeyondSolver(f"the position is beyond the solver: no answer in {max_nodes:,} nodes")


def solving(position: Shedding, solver: Struct, step: int) -> Iterator[int | Solution]:
    """Yields the nodes spent, every ``step`` or more of them, and at last the solution."""
    fates, spent, reported = {}, 0, 0
    for move in position.legal_moves():
        after = position.play(move)
        board, fate = pack(after), UNKNOWN if after.loser is None else LOSES
        while fate == UNKNOWN:
            # Finding the way back costs nodes too, so small slices must grow to get any further.
            solver["budget"] = allowed = max(step, min(spent // 16, _SLICE))
            fate = mover_fate(board, solver)  # It finds its way back through its tables.
            spent += allowed - int(solver["budget"])
            if spent - reported >= step or fate == UNKNOWN:
                yield (reported := spent)
        if after.turn != position.turn and fate != CIRCLES:
            fate = LOSES if fate == ESCAPES else ESCAPES
        fates[move] = fate

    [opponent] = set(position.holders) - {position.turn}
    for wanted, loser in ((ESCAPES, opponent), (CIRCLES, None)):
        if best := tuple(move for move, fate in fates.items() if fate == wanted):
            yield Solution(loser, best, spent)
            return
    yield Solution(position.turn, (), spent)
