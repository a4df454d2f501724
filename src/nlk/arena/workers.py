"""Spread tasks over local processes, or over a Dask cluster."""

import logging
import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, nullcontext
from itertools import islice
from types import ModuleType
from typing import Any, Self, TypeVar

from nlk.arena.cluster import Cluster, WorkersDying
from nlk.processes import Pool, all_cores

T = TypeVar("T")
log = logging.getLogger(__name__)

_TRIES = 4


class Workers:
    """Runs tasks that have no side effects, on ``count`` processes or a Dask ``scheduler``.

    Results come in the tasks' order, each exactly once. A task whose worker dies is run again. If
    the scheduler goes away, they end with a ``SchedulerLost``. With ``import_script`` false, local
    workers do not import the main script, which then needs no ``if __name__ == "__main__"``.
    """

    def __init__(
        self, count: int | None = None, scheduler: str | None = None, import_script: bool = True
    ) -> None:
        self._pool = (
            Cluster(scheduler) if scheduler else _Local(count or all_cores(), import_script)
        )

    @property
    def count(self) -> int:
        return max(1, self._pool.threads())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.close()

    def results(
        self, function: Callable[..., T], tasks: Iterable[tuple[Any, ...]], ahead: int = 4
    ) -> Generator[T, None, None]:
        """``function(*task)`` for each task. Only ``ahead`` tasks a worker are taken in advance."""
        waiting, pool = iter(tasks), self._pool
        running: deque[tuple[tuple[Any, ...], Future[T]]] = deque()

        def top_up() -> None:
            for task in islice(waiting, max(0, ahead * self.count - len(running))):
                running.append((task, pool.submit(function, *task)))

        top_up()
        while running:
            for tries_left in reversed(range(_TRIES)):
                try:
                    result = pool.result(running[0][1])
                    break
                except BrokenProcessPool:
                    if not tries_left or not isinstance(pool, _Local):
                        raise WorkersDying from None
                    log.warning("A worker died. Its tasks start again.")
                    pool.restart()
                    running = deque((task, pool.submit(function, *task)) for task, _ in running)
            running.popleft()
            top_up()
            yield result


class InProcess:
    """Runs tasks as :class:`Workers` does, but here, where a debugger can follow them."""

    def results(
        self, function: Callable[..., T], tasks: Iterable[tuple[Any, ...]]
    ) -> Generator[T, None, None]:
        return (function(*task) for task in tasks)


class _Local:
    """Local processes, with the methods of a :class:`Cluster`."""

    def __init__(self, count: int, import_script: bool) -> None:
        self._count, self._import_script = count, import_script
        self.restart()

    def restart(self) -> None:
        self._pool = Pool(self._count, _print_to_stderr)

    def threads(self) -> int:
        return self._count

    def submit(self, function: Callable[..., T], /, *arguments: Any) -> Future[T]:
        try:
            with nullcontext() if self._import_script else _script_hidden():
                return self._pool.submit(function, *arguments)  # This starts the processes.
        except BrokenProcessPool as error:
            failed: Future[T] = Future()
            failed.set_exception(error)
            return failed

    def result(self, future: Future[T]) -> T:
        return future.result()

    def close(self) -> None:
        self._pool.end()


def _print_to_stderr() -> None:
    """What a bot prints must not get into a report."""
    os.dup2(2, 1)
    sys.stdout = sys.stderr


@contextmanager
def _script_hidden() -> Iterator[None]:
    """A spawned process first runs its parent's main module, if that has a file."""
    script = sys.modules["__main__"]
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = script
