"""Solve an ending: who loses under perfect play, and which moves are best."""

from collections.abc import Iterator

from nlk.engine.core import CIRCLES, ESCAPES, LEAF_SLOTS, LOSES, MAX_SLOTS, UNKNOWN, Core
from nlk.engine.results import BeyondSolver, Solution
from nlk.kernel.numbering import position_numbers
from nlk.rules import Shedding

# Nodes between two returns to Python, which is when Ctrl-C is seen.
_SLICE = 250_000
# A phone can spare these 12 MB, and they serve for any budget that the coach and the table use.
_MODEST_SLOTS, _MODEST_NODES = 1 << 20, 16_000_000


def solve(core: Core, position: Shedding, max_nodes: int) -> Solution:
    """Solve a position with two holders, or raise :class:`BeyondSolver` after ``max_nodes``."""
    cards = sum(map(len, position.hands)) + len(position.table)
    core.call("clear_solver", table_slots(cards, max_nodes))
    for progress in solve_in_slices(core, position, max(1, min(_SLICE, max_nodes))):
        if isinstance(progress, Solution):
            return progress
        if progress >= max_nodes:
            break
    raise BeyondSolver(f"the position is beyond the solver: no answer in {max_nodes:,} nodes")


def table_slots(cards: int, max_nodes: int) -> int:
    """A table takes memory, and time to clear, so it is no larger than the search has use for."""
    most = _MODEST_SLOTS if max_nodes <= _MODEST_NODES else MAX_SLOTS
    return min(most, 64 << cards, max(LEAF_SLOTS, 1 << max_nodes.bit_length()))


def solve_in_slices(core: Core, position: Shedding, step: int) -> Iterator[int | Solution]:
    """Yields the nodes spent, every ``step`` or more of them, and at last the solution."""
    outcomes, spent, reported = {}, 0, 0
    for move in position.legal_moves():
        after = position.play(move)
        core.send(position_numbers(after))
        outcome = UNKNOWN if after.loser is None else LOSES
        while outcome == UNKNOWN:
            # Each call starts at the root again, and skips what its tables have solved. That costs
            # nodes too, so a small slice must grow, or it would get no further.
            outcome = core.call("run_solver", max(step, min(spent // 16, _SLICE)))
            spent += int(core.receive(1)[0])
            if spent - reported >= step or outcome == UNKNOWN:
                yield (reported := spent)
        if after.turn != position.turn and outcome != CIRCLES:
            outcome = LOSES if outcome == ESCAPES else ESCAPES
        outcomes[move] = outcome

    [opponent] = set(position.holders) - {position.turn}
    for wanted, loser in ((ESCAPES, opponent), (CIRCLES, None)):
        if best := tuple(move for move, outcome in outcomes.items() if outcome == wanted):
            yield Solution(loser, best, spent)
            return
    yield Solution(position.turn, (), spent)
