"""Reviews wait in a short queue for a process of low priority, so that no table waits for one."""

import asyncio
import logging
import time
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from pydantic_core import to_json

from nlk.record import parse_record
from nlk.review.findings import PartialReview, Queued
from nlk.review.in_parts import ReviewJob
from nlk.server import limits
from nlk.server.live.background import BackgroundWorker
from nlk.server.live.process import Process
from nlk.server.rejections import Rejection
from nlk.server.storage import Storage
from nlk.table.refusals import Refused

log = logging.getLogger(__name__)

# The worker reports back, and hears who else has asked, at least this often.
_REPORT_SECONDS = 0.3


@dataclass
class _Wanted:
    """A review in the queue: the ``seats`` that asked for it, in order, and how far it is."""

    seats: list[int] = field(default_factory=list)
    done: float = 0
    partial: PartialReview | None = None


class _Report(NamedTuple):
    """What the worker has: a ``partial`` review if that has grown, and at last the ``whole``."""

    done: float
    partial: PartialReview | None = None
    whole: str | None = None


class ReviewQueue:
    """Makes one review at a time, and stores it. Reviews are known by their deal's replay id."""

    def __init__(self, storage: Storage, worker: BackgroundWorker, process: Process) -> None:
        self._storage, self._worker, self._process = storage, worker, process
        self._queue, self._turn = dict[str, _Wanted](), asyncio.Lock()
        self._failed: set[str] = set()
        self.is_empty = asyncio.Event()
        self.is_empty.set()

    @property
    def waiting(self) -> int:
        return len(self._queue)

    def __contains__(self, replay: str) -> bool:
        return replay in self._queue

    def progress(self, replay: str) -> Queued:
        wanted = self._queue[replay]
        queued = Queued(ahead=list(self._queue).index(replay), done=wanted.done)
        if wanted.partial:
            queued["partial"] = wanted.partial
        return queued

    def add(self, replay: str, record: str) -> None:
        if replay in self._failed:
            self._failed.remove(replay)  # Said once. To ask again is to try again.
            raise Refused(Rejection.REVIEW_FAILED)
        if self.waiting >= limits.MAX_REVIEWS_WAITING:
            raise Refused(Rejection.SERVER_FULL)
        self._queue[replay] = _Wanted()
        self.is_empty.clear()
        self._process.spawn(self._review(replay, record))

    def prefer(self, replay: str, seat: int) -> None:
        """Have this seat judged next, after those that asked earlier."""
        if seat not in (seats := self._queue[replay].seats):
            seats.append(seat)

    async def _review(self, replay: str, record: str) -> None:
        async with self._turn:
            try:
                await self._storage.keep_review(replay, await self._make(replay, record))
            except Exception as error:
                log.error("A review failed: %r", error)
                self._failed = {replay, *list(self._failed)[: limits.MAX_REVIEWS_WAITING]}
                self._worker.close()
            finally:
                del self._queue[replay]
                if not self._queue:
                    self.is_empty.set()

    async def _make(self, replay: str, record: str) -> str:
        wanted = self._queue[replay]
        while True:
            report = await self._worker.run(_work_on, record, [*wanted.seats])
            if report.whole:
                return report.whole
            wanted.done, wanted.partial = report.done, report.partial or wanted.partial


@lru_cache(maxsize=1)
def _job_for(record: str) -> ReviewJob:
    """The worker keeps the job under way from one call to the next."""
    return ReviewJob(parse_record(record).match.deals[0])


def _work_on(record: str, seats: list[int]) -> _Report:
    job = _job_for(record)
    for seat in seats:
        job.prefer(seat)
    ready, until = job.parts_ready, time.monotonic() + _REPORT_SECONDS
    while job.parts_ready == ready and time.monotonic() < until:
        job.step()
    if job.is_whole:
        _job_for.cache_clear()
        return _Report(job.done, whole=to_json(job.result()).decode())
    return _Report(job.done, job.partial() if job.parts_ready > ready else None)
