"""The backend for Pyodide: the module that ``nlk.device.compiler`` builds, reached through JS."""

from array import array
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from nlk.engine.backend import Backend
from nlk.engine.results import Timing
from nlk.rules import NlkError


class WebAssemblyCore:
    """A :class:`~nlk.engine.core.Core` over what ``loadEngine`` in web/device/engine.js returns."""

    def __init__(self, module: Any) -> None:
        self._functions = module.functions.to_py(depth=1)
        self._inbox, self._outbox = module.inbox, module.outbox

    def call(self, name: str, *numbers: float) -> int:
        return int(self._functions[name](*map(float, numbers)))

    def send(self, numbers: Sequence[int]) -> None:
        data = array("q", numbers).tobytes()
        self._inbox(len(data)).assign(data)

    def receive(self, count: int) -> list[float]:
        return array("d", self._outbox(count * array("d").itemsize).to_bytes()).tolist()


class WebAssemblyBackend(Backend):
    """It has one core, with the bundled network built in."""

    def __init__(self, module: Any) -> None:
        self._core = WebAssemblyCore(module)

    def network_digest(self) -> int:
        return self._core.call("network_digest")

    def search_core(self, network: Path | None) -> WebAssemblyCore:
        if network is not None:
            self.check_network(network)
        return self._core

    def solver_core(self) -> WebAssemblyCore:
        return self._core

    def bench(self, threads: int) -> Iterator[Timing]:
        raise NlkError("the bench does not run in a browser")

    def check_network(self, path: Path) -> None:
        raise NlkError(f"{path}: in a browser the engine has only its bundled network")
