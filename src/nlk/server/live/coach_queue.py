"""Hints, advice and proofs have a thread of their own, so that no bot waits behind one."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from nlk import engine
from nlk.review.budget import Work
from nlk.review.slices import do_a_slice
from nlk.rules import NlkError
from nlk.server import limits, metrics
from nlk.server.live.lines import Lines
from nlk.server.rejections import Rejection
from nlk.table.refusals import Refused

log = logging.getLogger(__name__)

T = TypeVar("T")


class CoachQueue:
    """The tables and visitors that have asked for something take turns, a slice of work each."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "nlk-coach")
        self._lines = Lines()
        metrics.COACH_WAITING.set_function(lambda: self._lines.waiting)

    async def run(self, asker: str, work: Work[T]) -> T:
        """Do work that needs the engine, or refuse at once if that would mean a long wait.

        ``asker`` is a table's code or a visitor's address.
        """
        if engine.is_down():
            raise Refused(Rejection.ENGINE_DOWN)
        if not engine.is_ready() or not self._has_space_for(asker):
            raise Refused(Rejection.ENGINE_BUSY)
        async with self._lines.head_of(asker):
            try:
                return await self._finish(work)
            except NlkError:
                raise  # The question was at fault.
            except Exception as error:
                log.error("The coach failed: %r", error)
                raise Refused(Rejection.ENGINE_DOWN) from error

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _has_space_for(self, asker: str) -> bool:
        if length := self._lines.length(asker):
            return length < limits.MAX_QUESTIONS_WAITING
        return self._lines.askers < limits.MAX_ASKERS

    async def _finish(self, work: Work[T]) -> T:
        while True:
            # Each slice joins the back of the thread's queue, behind one of every other asker's.
            if finished := await asyncio.wrap_future(self._thread.submit(do_a_slice, work)):
                return finished.result
