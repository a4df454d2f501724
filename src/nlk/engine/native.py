"""The backend that Numba compiles for this machine. Importing it imports Numba."""

from collections.abc import Iterator
from pathlib import Path

from nlk.engine import workload
from nlk.engine.network.weights import load_weights
from nlk.engine.results import Analysis, Solution, Timing
from nlk.engine.search import analysis, playouts
from nlk.engine.solver import ending
from nlk.rules import Shedding, View


class NativeBackend:
    """A :class:`~nlk.engine.backend.Backend`. Any number of threads may use it at once."""

    def search(
        self, view: View, nodes: int | None, ms: float | None, network: Path | None, playing: bool
    ) -> Analysis:
        return analysis.analyse(view, load_weights(network), nodes, ms, playing)

    def solve(self, position: Shedding, max_nodes: int) -> Solution:
        return ending.solve(position, max_nodes)

    def play_out(self, view: View, times: int, seed: int) -> tuple[float, ...]:
        losses = playouts.play_out(view, load_weights(), times, seed)
        return tuple(float(of_seat.mean()) for of_seat in losses.T)

    def bench(self, threads: int) -> Iterator[Timing]:
        return workload.bench(threads)

    def check_network(self, path: Path) -> None:
        load_weights(path)
