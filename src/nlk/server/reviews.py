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
from nlk.server.refusals import Refused, Why
from nlk.server.services import Services

log = logging.getLogger(__name__)

_worker: dict[str, Any] = {}


class Reviews:
    def __init__(self, services: Services) -> None:
        self.queue: list[str] = []
        self._services, self._turn = services, asyncio.Lock()
        self._failed: set[str] = set()
        self._pool: Pool | None = None
        self._done: Any = None

    def progress(self, replay: str) -> tuple[int, float]:
        """How many reviews are ahead of this one, and the share of it that is done."""
        ahead = self.queue.index(replay)
        return ahead, 0 if ahead or not self._done else self._done.value

    def add(self, replay: str, record: str) -> None:
        if replay in self._failed:
            self._failed.remove(replay)  # Said once. To ask again is to try again.
            raise Refused(Why.REVIEW_FAILED)
        if len(self.queue) >= limits.MAX_REVIEWS_WAITING:
            raise Refused(Why.SERVER_FULL)
        self.queue.append(replay)
        self._services.spawn(self._review(replay, record))

    def close(self) -> None:
        if self._pool:
            self._pool.end()
            self._pool = None

    async def _review(self, replay: str, record: str) -> None:
        async with self._turn:
            try:
                text = await asyncio.wrap_future(self._started().submit(_work, record))
                await self._services.storage.keep_review(replay, text)
            except Exception as error:
                log.error("A review failed: %r", error)
                self._failed = {replay, *list(self._failed)[: limits.MAX_REVIEWS_WAITING]}
                self.close()
            finally:
                self.queue.remove(replay)

    def _started(self) -> Pool:
        if not self._pool:
            self._done = SPAWN.RawValue("d")
            self._pool = Pool(1, _prepare, self._done)
        self._done.value = 0
        return self._pool


def _prepare(done: Any) -> None:
    _worker["done"] = done
    with suppress(AttributeError, OSError):  # Windows has no nice.
        os.nice(10)


def _work(record: str) -> str:
    def report(done: float) -> None:
        _worker["done"].value = done

    return to_json(review(parse_record(record).match.deals[0], progress=report)).decode()
