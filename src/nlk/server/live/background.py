"""The one process of low priority, which makes reviews and judgements."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from typing import TypeVar

from nlk.processes import Pool

T = TypeVar("T")


class BackgroundWorker:
    """It starts when it is first needed, and again after it has died or been closed."""

    def __init__(self) -> None:
        self._pool: Pool | None = None

    async def run(self, function: Callable[..., T], *arguments: object) -> T:
        pool = self._pool = self._pool or Pool(1, _lower_priority)
        try:
            return await asyncio.wrap_future(pool.submit(function, *arguments))
        except BrokenExecutor:
            if pool is self._pool:
                self.close()
            raise

    def close(self) -> None:
        if self._pool:
            self._pool.end()
            self._pool = None


def _lower_priority() -> None:
    with suppress(AttributeError, OSError):  # Windows has no nice.
        os.nice(10)
