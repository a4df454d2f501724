"""Pools of local processes that end at once, and never outlive their parent."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")

# Spawned, as a fork would copy the threads of Numba and JAX in mid-step.
SPAWN = multiprocessing.get_context("spawn")
# Windows can wait for only 63 things at once, and Python's pool needs two of those for itself.
_MOST_ON_WINDOWS = 61


def all_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class Pool(ProcessPoolExecutor):
    """A pool of ``count`` processes, each of which first calls ``prepare(*arguments)``.

    On Windows it has at most 61. A single task cannot be cancelled; :meth:`end` stops them all.
    """

    def __init__(
        self, count: int, prepare: Callable[..., None] | None = None, *arguments: object
    ) -> None:
        if sys.platform == "win32":
            count = min(count, _MOST_ON_WINDOWS)
        super().__init__(count, SPAWN, _start, (prepare, arguments))

    def submit(self, function: Callable[..., T], /, *arguments: Any, **named: Any) -> Future[T]:
        future = super().submit(function, *arguments, **named)
        # Python 3.11's pool crashes if a process dies while a cancelled task is still queued.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future

    def end(self) -> None:
        """Stop every process now. ``shutdown`` alone would wait for the running tasks."""
        processes, results = list((self._processes or {}).values()), self._result_queue
        for process in processes:
            process.terminate()
        if results:
            # Else the pool would wait for ever for the rest of a half-sent result.
            results._writer.close()  # type: ignore[attr-defined]
        self.shutdown()


def _start(prepare: Callable[..., None] | None, arguments: tuple[object, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if prepare:
        prepare(*arguments)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
