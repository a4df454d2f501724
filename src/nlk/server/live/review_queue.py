"""Reviews wait in a short queue for a process of low priority, so that no table waits for one."""

import asyncio
import logging
import time
from dataclasses import dataclass, field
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
# A review's work is reckoned by its record's words. Past this many, its budget grows no more.
_MOST_WORDS = 1000


@dataclass
class _Wanted:
    """A review in the queue: the ``seats`` that asked for it, in order, and how far it is.

    ``due`` is its place in the order, as the work that the queue should have done by then.
    """

    asker: str
    record: str
    size: int
    due: float
    seats: list[int] = field(default_factory=list)
    done: float = 0
    partial: PartialReview | None = None


class _Report(NamedTuple):
    """What the worker has: a ``partial`` review if that has grown, and at last the ``whole``."""

    done: float
    partial: PartialReview | None = None
    whole: str | None = None


class ReviewQueue:
    """Makes reviews, and stores them. They are known by their deal's replay id.

    The one that is due first is worked on. So a short review overtakes a long one, even if that has
    begun, and yet the long one's turn comes however many short ones follow. Each further review
    of one asker's is due later, so that they do not keep another's first one waiting.
    """

    def __init__(self, storage: Storage, worker: BackgroundWorker, process: Process) -> None:
        self._storage, self._worker, self._process = storage, worker, process
        self._queue, self._work_done = dict[str, _Wanted](), 0.0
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
        queued = Queued(ahead=self._in_order().index(replay), done=wanted.done)
        if wanted.partial:
            queued["partial"] = wanted.partial
        return queued

    def add(self, replay: str, record: str, asker: str) -> None:
        if replay in self._failed:
            self._failed.remove(replay)  # Said once. To ask again is to try again.
            raise Refused(Rejection.REVIEW_FAILED)
        if self.waiting >= limits.MAX_REVIEWS_WAITING:
            raise Refused(Rejection.SERVER_FULL)
        size = min(len(record.split()), _MOST_WORDS)
        turns = 1 + sum(wanted.asker == asker for wanted in self._queue.values())
        self._queue[replay] = _Wanted(asker, record, size, due=self._work_done + turns * size)
        if self.is_empty.is_set():
            self.is_empty.clear()
            self._process.spawn(self._keep_working())

    def prefer(self, replay: str, seat: int) -> None:
        """Have this seat judged next, after those that asked earlier."""
        if seat not in (seats := self._queue[replay].seats):
            seats.append(seat)

    def _in_order(self) -> list[str]:
        return sorted(self._queue, key=lambda replay: self._queue[replay].due)

    async def _keep_working(self) -> None:
        while self._queue:
            replay = self._in_order()[0]
            try:
                await self._advance(replay)
            except Exception as error:
                log.error("A review failed: %r", error)
                self._failed = {replay, *list(self._failed)[: limits.MAX_REVIEWS_WAITING]}
                del self._queue[replay]
                self._worker.close()
        self.is_empty.set()

    async def _advance(self, replay: str) -> None:
        wanted = self._queue[replay]
        report = await self._worker.run(_work_on, wanted.record, [*wanted.seats])
        self._work_done += wanted.size * max(report.done - wanted.done, 0)
        if report.whole:
            await self._storage.keep_review(replay, report.whole)
            del self._queue[replay]
        else:
            wanted.done, wanted.partial = report.done, report.partial or wanted.partial


# The worker keeps the jobs under way from one call to the next, by their records.
_jobs: dict[str, ReviewJob] = {}


def _work_on(record: str, seats: list[int]) -> _Report:
    if record not in _jobs:
        _jobs[record] = ReviewJob(parse_record(record).match.deals[0])
    job = _jobs[record]
    for seat in seats:
        job.prefer(seat)
    ready, until = job.parts_ready, time.monotonic() + _REPORT_SECONDS
    while job.parts_ready == ready and time.monotonic() < until:
        job.step()
    if job.is_whole:
        del _jobs[record]
        return _Report(job.done, whole=to_json(job.result()).decode())
    return _Report(job.done, job.partial() if job.parts_ready > ready else None)
