"""A Dask cluster that runs tasks, and whose failures are clear errors."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from typing import Any, TypeVar

from nlk.extras import require
from nlk.rules import NlkError

T = TypeVar("T")
log = logging.getLogger(__name__)

_CONNECT_SECONDS = 10
_POLL_SECONDS = 0.005


class SchedulerLost(NlkError):
    """The Dask scheduler went away in mid-run. The results that had come stay good."""


class WorkersDying(NlkError):
    """A task killed its worker each time that it was tried."""

    def __init__(self, hint: str = "does a bot crash them, or are they out of memory?") -> None:
        super().__init__(f"the workers keep dying; {hint}")


class Cluster:
    """The workers of the Dask scheduler at ``address``."""

    def __init__(self, address: str) -> None:
        require("dask", "distributed")
        from distributed import Client

        self._address = address
        try:
            client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise NlkError(f"cannot reach the Dask scheduler at {address}: {error}") from None
        self._client = client
        if not self.threads():
            log.warning("The scheduler has no workers yet. Waiting for one.")

    def threads(self) -> int:
        with self._connected():
            return sum(self._client.nthreads().values())

    def submit(self, function: Callable[..., T], /, *arguments: Any) -> Future[T]:
        """The task is cancelled when its future is dropped."""
        with self._connected():
            future: Future[T] = self._client.submit(function, *arguments, pure=False)
        return future

    def result(self, future: Future[T]) -> T:
        from distributed import KilledWorker

        # A task that was sent just as the scheduler went is never marked as done.
        while self._is_up and not future.done():
            time.sleep(_POLL_SECONDS)
        with self._connected():
            try:
                return future.result()
            except KilledWorker:
                raise WorkersDying from None

    def close(self) -> None:
        # A client that is closed while it tries to reconnect logs a traceback.
        dasks_log = logging.getLogger("distributed.client")
        was_disabled, dasks_log.disabled = dasks_log.disabled, True
        try:
            self._client.close()
        finally:
            dasks_log.disabled = was_disabled

    @property
    def _is_up(self) -> bool:
        return bool(self._client.status == "running")

    @contextmanager
    def _connected(self) -> Iterator[None]:
        from distributed.comm.core import CommClosedError

        lost = SchedulerLost(f"lost the Dask scheduler at {self._address}")
        if not self._is_up:
            raise lost
        try:
            yield
        except Exception as error:  # Dask raises several kinds for this, the bare one among them.
            if isinstance(error, CancelledError | CommClosedError) or not self._is_up:
                raise lost from None
            raise
