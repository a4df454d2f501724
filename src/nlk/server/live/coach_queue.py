"""Hints, advice and proofs have a thread of their own, so that no bot waits behind one."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from nlk import engine
from nlk.server.rejections import Rejection
from nlk.table.refusals import Refused

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_MOST_WAITING = 16


class CoachQueue:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "nlk-coach")
        self._waiting = 0

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Do work that needs the engine, or refuse at once if that would mean a long wait."""
        if not engine.is_ready() or self._waiting >= _MOST_WAITING:
            raise Refused(Rejection.ENGINE_BUSY)
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(work, *arguments))
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
