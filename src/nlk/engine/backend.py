"""What a build of the engine must provide to stand behind the facade."""

from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

from nlk.engine.results import Analysis, Solution, Timing
from nlk.rules import Shedding, View


class Backend(Protocol):
    """The compiled work behind :mod:`nlk.engine`, whose functions explain the arguments."""

    def search(
        self, view: View, nodes: int | None, ms: float | None, network: Path | None, playing: bool
    ) -> Analysis:
        """Search as ``choose_move`` does if ``playing``, and else as ``evaluate`` does."""

    def solve(self, position: Shedding, max_nodes: int) -> Solution:
        """Solve a valid position with two holders, or raise ``BeyondSolver``."""

    def play_out(self, view: View, times: int, seed: int) -> tuple[float, ...]: ...

    def bench(self, threads: int) -> Iterator[Timing]: ...

    def check_network(self, path: Path) -> None: ...
