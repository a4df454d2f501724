"""What all the rooms of one process share."""

import asyncio
import logging
import math
import secrets
import time
from collections.abc import Coroutine
from dataclasses import dataclass, field
from typing import Any

from nlk.server.duties import GRACE
from nlk.server.storage import Storage, StorageError
from nlk.server.thinking import Thinkers

log = logging.getLogger(__name__)

_FAILING_SECONDS = 2.5


@dataclass
class Services:
    """``process`` is this one, and ``alive`` names the processes that are known to live."""

    storage: Storage
    grace: float = GRACE
    thinkers: Thinkers = field(default_factory=Thinkers)
    process: str = field(default_factory=lambda: secrets.token_hex(6))
    alive: set[str] = field(default_factory=set)
    failed_at: float = -math.inf
    tasks: set["asyncio.Task[None]"] = field(default_factory=set)

    @property
    def failing(self) -> bool:
        return time.monotonic() - self.failed_at < _FAILING_SECONDS

    def note_failure(self, error: StorageError) -> None:
        if not self.failing:
            log.error("Storage is failing: %s", error)
        self.failed_at = time.monotonic()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self.tasks.add(task)  # The loop keeps only a weak reference.
        task.add_done_callback(self.tasks.discard)
