"""Spread tasks over local processes, or over a Dask cluster."""

import logging
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from typing import Any, Self, TypeVar

from nlk.extras import require
from nlk.processes import Pool, all_cores
from nlk.rules import NlkError

T = TypeVar("T")
log = logging.getLogger(__name__)

_TRIES = 4


class Workers:
    """Runs tasks that have no side effects, on ``count`` processes or a Dask ``scheduler``.

    Results come in the tasks' order, each exactly once. A task whose worker dies is run again.
    """

    def __init__(self, count: int | None = None, scheduler: str | None = None) -> None:
        self._client = _connect(scheduler) if scheduler else None
        self._count = count or all_cores()
        self._pool = self._new_pool()

    @property
    def count(self) -> int:
        return max(1, sum(self._client.nthreads().values())) if self._client else self._count

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._client:
            self._client.close()
        if isinstance(self._pool, Pool):
            self._pool.end()

    def results(
        self, function: Callable[..., T], tasks: Iterable[tuple[Any, ...]], ahead: int = 4
    ) -> Generator[T, None, None]:
        """``function(*task)`` for each task. Only ``ahead`` tasks a worker are taken in advance."""
        waiting = iter(tasks)
        running: deque[tuple[tuple[Any, ...], Future[T]]] = deque()

        def top_up() -> None:
            for task in islice(waiting, max(0, ahead * self.count - len(running))):
                running.append((task, self._submit(function, task)))

        try:
            top_up()
            while running:
                for tries_left in reversed(range(_TRIES)):
                    try:
                        result = running[0][1].result()
                        break
                    except BrokenProcessPool:
                        if not tries_left:
                            raise NlkError(
                                "the workers keep dying; are they out of memory?"
                            ) from None
                        log.warning("A worker died. Its tasks start again.")
                        self._pool = self._new_pool()
                        running = deque((task, self._submit(function, task)) for task, _ in running)
                running.popleft()
                top_up()
                yield result
        finally:
            for _, future in running:
                future.cancel()

    def _submit(self, function: Callable[..., T], task: tuple[Any, ...]) -> Future[T]:
        try:
            return self._pool.submit(function, *task)
        except BrokenProcessPool as error:
            failed: Future[T] = Future()
            failed.set_exception(error)
            return failed

    def _new_pool(self) -> Executor:
        if self._client:
            executor: Executor = self._client.get_executor(pure=False)
            return executor
        return Pool(self._count)


def _connect(scheduler: str) -> Any:
    require("dask", "distributed")
    from distributed import Client

    try:
        client: Any = Client(scheduler, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise NlkError(f"cannot reach the Dask scheduler at {scheduler}: {error}") from None
    if not client.nthreads():
        log.warning("The scheduler has no workers yet. Waiting for one.")
    return client
