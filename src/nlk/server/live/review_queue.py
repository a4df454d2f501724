"""Reviews wait in a short queue for a process of low priority, so that no table waits for one."""

import asyncio
import logging
import os
from contextlib import suppress
from typing import Any

from pydantic_core import to_json

from nlk.processes import SPAWN, Pool
from nlk.record import parse_record
from nlk.review import review
from nlk.server import limits
from nlk.server.live.process import Process
from nlk.server.rejections import Rejection
from nlk.server.storage import Storage
from nlk.table.refusals import Refused

log = logging.getLogger(__name__)

# In the worker process: the shared number through which it reports its progress.
_worker: dict[str, Any] = {}


class ReviewQueue:
    """Makes one review at a time, and stores it. Reviews are known by their deal's replay id."""

    def __init__(self, storage: Storage, process: Process) -> None:
        self._storage, self._process = storage, process
        self._queue, self._turn = list[str](), asyncio.Lock()
        self._failed: set[str] = set()
        self._pool: Pool | None = None
        self._done: Any = None

    @property
    def waiting(self) -> int:
        return len(self._queue)

    def __contains__(self, replay: str) -> bool:
        return replay in self._queue

    def progress(self, replay: str) -> tuple[int, float]:
        """How many reviews are ahead of this one, and the share of it that is done."""
        ahead = self._queue.index(replay)
        return ahead, 0 if ahead or not self._done else self._done.value

    def add(self, replay: str, record: str) -> None:
        if replay in self._failed:
            self._failed.remove(replay)  # Said once. To ask again is to try again.
            raise Refused(Rejection.REVIEW_FAILED)
        if self.waiting >= limits.MAX_REVIEWS_WAITING:
            raise Refused(Rejection.SERVER_FULL)
        self._queue.append(replay)
        self._process.spawn(self._review(replay, record))

    def close(self) -> None:
        if self._pool:
            self._pool.end()
            self._pool = None

    async def _review(self, replay: str, record: str) -> None:
        async with self._turn:
            try:
                text = await asyncio.wrap_future(self._fresh_pool().submit(_review_as_json, record))
                await self._storage.keep_review(replay, text)
            except Exception as error:
                log.error("A review failed: %r", error)
                self._failed = {replay, *list(self._failed)[: limits.MAX_REVIEWS_WAITING]}
                self.close()
            finally:
                self._queue.remove(replay)

    def _fresh_pool(self) -> Pool:
        """The worker, started if need be, with its progress back at zero."""
        if not self._pool:
            self._done = SPAWN.RawValue("d")
            self._pool = Pool(1, _prepare_worker, self._done)
        self._done.value = 0
        return self._pool


def _prepare_worker(done: Any) -> None:
    _worker["done"] = done
    with suppress(AttributeError, OSError):  # Windows has no nice.
        os.nice(10)


def _review_as_json(record: str) -> str:
    def report(done: float) -> None:
        _worker["done"].value = done

    return to_json(review(parse_record(record).match.deals[0], progress=report)).decode()
