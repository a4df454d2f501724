"""What stands behind the facade: the driver, over the cores that a build provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path

from nlk.engine.core import Core
from nlk.engine.driver import analysis, ending, playouts
from nlk.engine.results import Analysis, Playout, Solution, Timing
from nlk.rules import Move, Position, Shedding, View


class Backend(ABC):
    """The compiled work behind :mod:`nlk.engine`, whose functions explain the arguments."""

    def search(
        self, view: View, nodes: int | None, ms: float | None, network: Path | None, playing: bool
    ) -> Analysis:
        """Search as ``choose_move`` does if ``playing``, and else as ``evaluate`` does."""
        return analysis.analyse(self.search_core(network), view, nodes, ms, playing)

    def solve(self, position: Shedding, max_nodes: int) -> Solution:
        """Solve a valid position with two holders, or raise ``BeyondSolver``."""
        return ending.solve(self.solver_core(), position, max_nodes)

    def play_out(self, view: View, times: int, seed: int) -> tuple[float, ...]:
        return playouts.play_out(self.search_core(None), view, times, seed)

    def truncated_playout(self, view: View, nodes: int, seed: int) -> Playout:
        return playouts.truncated_playout(self.search_core(None), view, nodes, seed)

    def last_line(self, position: Position) -> tuple[Move, ...]:
        """Only the native backend can read its tree."""
        return ()

    @abstractmethod
    def network_digest(self) -> int:
        """The ``digest`` of the bundled network's weights."""

    @abstractmethod
    def search_core(self, network: Path | None) -> Core:
        """The calling thread's core for a network's file, or for the bundled network."""

    @abstractmethod
    def solver_core(self) -> Core:
        """A core for one run of the solver."""

    @abstractmethod
    def bench(self, threads: int) -> Iterator[Timing]: ...

    @abstractmethod
    def check_network(self, path: Path) -> None: ...
