"""Run Python functions on Pyodide under Node, with the nlk and the engine that the app ships."""

import base64
import io
import pickle
import subprocess
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks import wasm_jobs
from nlk.device.compiler import build_engine
from nlk.device.site import pyodide, sources


class Pyodide:
    """A running Pyodide. The engine is there, but ``wasm_jobs.attach`` has yet to attach it."""

    def __init__(self, node: "subprocess.Popen[bytes]", module: bytes) -> None:
        self._node, self.module = node, module

    def timed(self, function: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
        """The result and the CPU seconds of a function of nlk's or of ``wasm_jobs``."""
        assert self._node.stdin
        assert self._node.stdout
        self._node.stdin.write(base64.b64encode(pickle.dumps((function, arguments))) + b"\n")
        self._node.stdin.flush()
        outcome = pickle.loads(base64.b64decode(self._node.stdout.readline()))
        if isinstance(outcome, Exception):
            raise outcome
        result, seconds = outcome
        return result, seconds

    def run(self, function: Callable[..., Any], *arguments: Any) -> Any:
        return self.timed(function, *arguments)[0]


@contextmanager
def started_pyodide() -> Iterator[Pyodide]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with tarfile.open(fileobj=io.BytesIO(pyodide.archive())) as package:
            package.extractall(folder, filter="data")
        (folder / "nlk.zip").write_bytes(sources.python_archive())
        with zipfile.ZipFile(folder / "nlk.zip", "a") as archive:
            archive.write(wasm_jobs.__file__, "benchmarks/wasm_jobs.py")
        module = build_engine(folder).read_bytes()
        command = ["node", str(Path(__file__).with_suffix(".js")), name]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as node:
            yield Pyodide(node, module)
