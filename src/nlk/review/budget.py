"""Work that is counted, and that can be put down and taken up again.

A review counts nodes, not time, so that it comes out the same on every machine. Its functions are
generators that pause after each call of the engine, so that it needs no thread.
"""

from collections.abc import Generator
from typing import TypeVar

from nlk import engine
from nlk.rules import View

T = TypeVar("T")

Work = Generator[None, None, T]
"""A computation that pauses now and then, and at last returns a ``T``."""

# The Python around one call of the engine takes about as long as this many nodes.
CALL_NODES = 20
# The solver cannot pause, so a review gives it no more positions at once than this.
_MOST_SOLVER_NODES = 250_000


class Budget:
    """The engine, with a count of the work that it has done.

    It refuses nothing: whoever has work that can be left out asks first how much is ``left``.

    Attributes:
        nodes: The work that is allowed.
        spent: The work that was done.
    """

    def __init__(self, nodes: int = 0) -> None:
        self.nodes, self.spent = nodes, 0

    @property
    def left(self) -> int:
        return max(self.nodes - self.spent, 0)

    def for_solver(self) -> int:
        """How many positions the solver may visit now: at most a quarter of the work left."""
        return min(_MOST_SOLVER_NODES, self.left // 4 * engine.SOLVER_NODES_PER_NODE)

    def search(self, view: View, nodes: int, solver_nodes: int = 0) -> Work[engine.Analysis]:
        """Search a deal that is not over. The arguments are those of ``engine.evaluate``."""
        analysis = engine.evaluate(view, nodes, solver_nodes=solver_nodes)
        self.spent += analysis.nodes + CALL_NODES
        yield
        return analysis

    def losses(
        self, view: View, nodes: int, solver_nodes: int = 0
    ) -> Work[tuple[tuple[float, ...], bool]]:
        """Each seat's chance to lose, and whether that is exact."""
        if view.result:
            return tuple(map(view.result.share, range(view.position.players))), True
        analysis = yield from self.search(view, nodes, solver_nodes)
        return analysis.losses, analysis.exact

    def play_out(self, view: View, nodes: int, seed: int) -> Work[tuple[float, ...]]:
        """Each seat's chance to lose at the end of one playout of about ``nodes``."""
        if view.result:
            return tuple(map(view.result.share, range(view.position.players)))
        playout = engine.truncated_playout(view, nodes, seed)
        self.spent += playout.nodes + CALL_NODES
        yield
        return playout.losses


def finish(work: Work[T]) -> T:
    """Do all of some work at once."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: T = end.value
            return result
