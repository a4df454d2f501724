"""The backend that Numba compiles for this machine. Importing it imports Numba."""

import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from nlk.engine import workload
from nlk.engine.backend import Backend
from nlk.engine.entry_points import ENTRY_POINTS, STRUCTS, structs_of
from nlk.engine.network.weights import Weights, load_weights
from nlk.engine.results import Timing
from nlk.engine.search.evaluator import new_evaluator
from nlk.engine.search.lines import principal_variation
from nlk.kernel.jit import Struct, new
from nlk.rules import Move, Position


class NativeCore:
    """A :class:`~nlk.engine.core.Core`. The structs that it is not given are made when needed."""

    def __init__(self, **structs: Struct) -> None:
        self._structs = structs
        self._functions: dict[str, Callable[..., int]] = {}
        mailbox = self.struct("mailbox")
        self._inbox, self._outbox = mailbox["inbox"], mailbox["outbox"]

    def call(self, name: str, *numbers: float) -> int:
        if name not in self._functions:
            structs = map(self.struct, structs_of(name))
            self._functions[name] = partial(ENTRY_POINTS[name], *structs)
        return self._functions[name](*numbers)

    def send(self, numbers: Sequence[int]) -> None:
        self._inbox[: len(numbers)] = numbers

    def receive(self, count: int) -> list[float]:
        numbers: list[float] = self._outbox[:count].tolist()
        return numbers

    def struct(self, name: str) -> Struct:
        if name not in self._structs:
            self._structs[name] = new(STRUCTS[name])
        return self._structs[name]


def searching_core(weights: Weights, tree: Struct | None = None) -> NativeCore:
    """A core that searches with this network. Cores that take turns may share a ``tree``."""
    evaluator = new_evaluator(weights)
    tree = new(STRUCTS["tree"]) if tree is None else tree
    return NativeCore(tree=tree, evaluator=evaluator, solver=evaluator["solver"])


class _OfThread(threading.local):
    """Each thread has its own tree, and a core for each network that is in use."""

    def __init__(self) -> None:
        self.tree = new(STRUCTS["tree"])
        self.cores: WeakKeyDictionary[Weights, NativeCore] = WeakKeyDictionary()


class NativeBackend(Backend):
    """Any number of threads may use it at once."""

    def __init__(self) -> None:
        self._thread = _OfThread()

    def last_line(self, position: Position) -> tuple[Move, ...]:
        return tuple(principal_variation(self._thread.tree, position))

    def network_digest(self) -> int:
        return load_weights().digest

    def search_core(self, network: Path | None) -> NativeCore:
        weights, cores = load_weights(network), self._thread.cores
        if weights not in cores:
            cores[weights] = searching_core(weights, self._thread.tree)
        return cores[weights]

    def solver_core(self) -> NativeCore:
        return NativeCore()  # A new one, so that its large tables are given back afterwards.

    def bench(self, threads: int) -> Iterator[Timing]:
        return workload.bench(self, threads)

    def check_network(self, path: Path) -> None:
        load_weights(path)
