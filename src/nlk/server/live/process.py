"""This server process: its name among its peers, its health, and its background tasks."""

import asyncio
import logging
import math
import secrets
import time
from collections.abc import Callable, Coroutine
from typing import Any

from nlk.server import limits
from nlk.server.live.save_waits import SaveWaits
from nlk.server.storage import Damaged, LocalFault, Storage, StorageError

log = logging.getLogger(__name__)

_HEARTBEAT_SECONDS = 1.0
_FAILING_SECONDS = 2.5
_LAG_SECONDS = 0.1


class Process:
    """What the rooms of one process know of it.

    ``alive`` has the ids of the processes that are known to serve the same database, and ``lag``
    is how late the event loop runs, as a running mean in seconds.
    """

    def __init__(
        self, storage: Storage, bots_are_behind: Callable[[], bool] = lambda: False
    ) -> None:
        self.bots_are_behind = bots_are_behind
        self.id, self.alive = secrets.token_hex(6), set[str]()
        self.is_draining, self.lag = False, 0.0
        self.save_waits = SaveWaits()
        self.storage_is_damaged = False  # As a whole, and not just one table or deal.
        self._storage, self._failed_at = storage, -math.inf
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def is_overloaded(self) -> bool:
        return self.lag > limits.MAX_LAG or self.saves_are_behind or self.bots_are_behind()

    @property
    def saves_are_behind(self) -> bool:
        return self.save_waits.is_behind(time.monotonic())

    @property
    def storage_is_failing(self) -> bool:
        return time.monotonic() - self._failed_at < _FAILING_SECONDS

    def note_failure(self, error: StorageError) -> None:
        """A fault of one table's alone is not the others' concern, and storage has logged it."""
        if isinstance(error, LocalFault):
            return
        if not self.storage_is_failing:
            log.error("Storage is failing: %s", error)
        self._failed_at = time.monotonic()

    def is_alive(self, process: str) -> bool:
        return process == self.id or process in self.alive

    def heard_from(self, process: str) -> None:
        self.alive.add(process)  # It may have started since our last heartbeat.

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)  # The loop keeps only a weak reference.
        task.add_done_callback(self._tasks.discard)

    async def start(self) -> None:
        await self._heartbeat()
        self.spawn(self._keep_beating())
        self.spawn(self._measure_lag())

    async def drain(self, seconds: float) -> None:
        """Play on for a while, but be unready, so that a load balancer turns away first."""
        self.is_draining = True
        await asyncio.sleep(seconds)

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _keep_beating(self) -> None:
        while True:
            await asyncio.sleep(_HEARTBEAT_SECONDS)
            await self._heartbeat()

    async def _heartbeat(self) -> None:
        try:
            self.alive = await self._storage.heartbeat(self.id)
            self.storage_is_damaged = False
        except Damaged:
            self.storage_is_damaged = True
        except StorageError as error:
            self.note_failure(error)

    async def _measure_lag(self) -> None:
        while True:
            due = time.monotonic() + _LAG_SECONDS
            await asyncio.sleep(_LAG_SECONDS)
            # Capped, so that one long stall, as when a laptop wakes, does not count as load.
            self.lag += (min(time.monotonic() - due, 4 * limits.MAX_LAG) - self.lag) / 20
