"""Reviews on a device. They are made while the page asks for nothing else, and then stored."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress

from nlk.device.store import Store
from nlk.review import review
from nlk.table.refusals import Refused


class Reviews:
    def __init__(
        self,
        store: Store,
        start_engine: Callable[[], Awaitable[None]],
        idle: asyncio.Event,
        spawn: Callable[[Coroutine[None, None, None]], None],
    ) -> None:
        self._store, self._start_engine, self._idle, self._spawn = store, start_engine, idle, spawn

    async def ask(self, replay: str, seat: int | None) -> object:
        if stored := await self._store.review(replay):
            return stored
        [deal] = (await self._store.record(replay)).match.deals
        await self._start_engine()
        made = review(deal)
        with suppress(Refused):  # It can be shown all the same, and made again.
            await self._store.keep_review(replay, made)
        return made
