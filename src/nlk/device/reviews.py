"""Reviews on a device. They are made while the page asks for nothing else, and then stored."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine

from nlk.device.store import Store
from nlk.review.findings import Queued, Review
from nlk.review.in_parts import ReviewJob


class Reviews:
    """Answers as a server does: with the review, or with its progress and its ready parts."""

    def __init__(
        self,
        store: Store,
        start_engine: Callable[[], Awaitable[None]],
        idle: asyncio.Event,
        spawn: Callable[[Coroutine[None, None, None]], None],
    ) -> None:
        self._store, self._start_engine, self._idle, self._spawn = store, start_engine, idle, spawn
        self._jobs: dict[str, ReviewJob] = {}
        self._unstored: dict[str, Review] = {}
        self._failures: dict[str, Exception] = {}

    @property
    def is_working(self) -> bool:
        return bool(self._jobs)

    async def ask(self, replay: str, seat: int | None) -> object:
        if failure := self._failures.pop(replay, None):
            raise failure  # Said once. To ask again is to try again.
        if not (job := self._jobs.get(replay)):
            if stored := self._unstored.get(replay) or await self._store.review(replay):
                return stored
            job = await self._begin(replay)
        # Even if it is whole: what the page shows as finished must outlast the page.
        job.prefer(seat)
        queued = Queued(ahead=0, done=job.done)
        if partial := job.partial():
            queued["partial"] = partial
        return queued

    async def _begin(self, replay: str) -> ReviewJob:
        [deal] = (await self._store.record(replay)).match.deals
        await self._start_engine()
        if replay not in self._jobs:  # The page may have asked again meanwhile.
            self._jobs[replay] = ReviewJob(deal)
            self._spawn(self._make(replay))
        return self._jobs[replay]

    async def _make(self, replay: str) -> None:
        job = self._jobs[replay]
        try:
            while not job.is_whole:
                await asyncio.sleep(0)  # Lets the worker read its messages.
                await self._idle.wait()
                job.step()
        except Exception as error:
            self._failures[replay] = error
            del self._jobs[replay]
            return
        try:
            await self._store.keep_review(replay, job.result())
        except Exception:  # The store is full or blocked. The review can be shown all the same.
            self._unstored[replay] = job.result()
        del self._jobs[replay]
