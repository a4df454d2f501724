"""The rooms that this process has open. They load when someone comes, and leave when idle."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from nlk.api.problems import RequestRefusal
from nlk.server.live.process import Process
from nlk.server.live.room import Room
from nlk.server.live.scheduler import Scheduler
from nlk.server.rejections import Rejection
from nlk.server.storage import Conflict, Storage
from nlk.server.token_bucket import TokenBucket
from nlk.table.codes import new_code, parse_code
from nlk.table.refusals import Refused
from nlk.table.state import Table

IDLE_SECONDS = 30.0
_SWEEP_SECONDS = 1.0
_CLOSING_SECONDS = 3
# Tables that exist may come back into memory somewhat past the limit for new ones.
_RETURNING = 1.25


def check_found(table: Table | None, key: str, misses: TokenBucket) -> Table:
    """Past the limit on wrong codes only members get in, who may share a guesser's address.

    Others then get the same answer for a right code as for a wrong one.
    """
    if not table:
        raise Refused(RequestRefusal.NO_TABLE if misses.take() else Rejection.TOO_FAST)
    if misses.is_empty and not table.member_with_key(key):
        raise Refused(Rejection.TOO_FAST)
    return table


class Rooms:
    """Finds, makes and forgets rooms. As storage's listener, it hears of other processes' changes.

    ``schedule`` starts a room's scheduler, and ``grace`` is how long a table waits for someone.
    """

    def __init__(
        self,
        storage: Storage,
        process: Process,
        schedule: Callable[[Room], Scheduler],
        grace: float,
        max_tables: int,
    ) -> None:
        self._storage, self._process, self._schedule = storage, process, schedule
        self._grace, self._max_tables = grace, max_tables
        self._rooms: dict[str, Room] = {}
        self._schedulers: dict[str, Scheduler] = {}

    @property
    def open_count(self) -> int:
        return len(self._rooms)

    @property
    def connections(self) -> int:
        return sum(len(room.outboxes) for room in self._rooms.values())

    def require_space(self) -> None:
        """Turn a new table away if the live ones need all that this process has."""
        process = self._process
        if process.is_draining or process.is_overloaded or self.open_count >= self._max_tables:
            raise Refused(Rejection.SERVER_FULL)

    async def add(self, table: Table) -> str:
        """Store a new table under a code that is free, and return that."""
        while True:
            with suppress(Conflict):
                return (await self._storage.save(None, replace(table, code=new_code()))).code

    async def find(self, typed_code: str) -> Room:
        if not (code := parse_code(typed_code)):
            raise Refused(RequestRefusal.NO_TABLE)
        if code not in self._rooms and (table := await self._storage.load(code)):
            self._open(table)
        room = self._rooms.get(code)
        if not room or room.is_deleted:
            raise Refused(RequestRefusal.NO_TABLE)
        room.last_used = time.monotonic()
        return room

    async def find_for(self, key: str, typed_code: str, misses: TokenBucket) -> Room:
        """The same for the holder of ``key``, whose address may make so many ``misses``."""
        try:
            room = await self.find(typed_code)
        except Refused as refusal:
            if refusal.code == RequestRefusal.NO_TABLE:
                check_found(None, key, misses)
            raise
        check_found(room.table, key, misses)
        return room

    def start(self) -> None:
        self._storage.listen(self)
        self._process.spawn(self._keep_sweeping())

    async def stop(self) -> None:
        """Finish the saves that are under way, and sign off, so that others take over at once."""
        for scheduler in self._schedulers.values():
            scheduler.stop()
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSING_SECONDS):
                await asyncio.gather(*(room.empty() for room in self._rooms.values()))

    def changed(self, code: str, version: int, by: str) -> None:
        self._process.heard_from(by)
        if (room := self._rooms.get(code)) and version > room.table.version:
            room.mark_stale()
            self._process.spawn(room.sync())

    def told(self, code: str, message: str) -> None:
        if room := self._rooms.get(code):
            room.tell(json.loads(message))

    def missed(self) -> None:
        for room in self._rooms.values():
            room.mark_stale()

    def sweep(self, now: float) -> None:
        """Forget idle rooms, and catch up the others."""
        for code, room in list(self._rooms.items()):
            if not room.outboxes and (room.is_deleted or now - room.last_used > IDLE_SECONDS):
                del self._rooms[code]
                self._schedulers.pop(code).stop()
                room.on_change = lambda: None  # The cycle would keep both until a full collection.
                continue
            # Also at a table where nobody is trying to move, which would otherwise just seem stuck.
            for outbox in room.outboxes if self._process.storage_is_failing else ():
                outbox.refuse(Refused(Rejection.NOT_SAVED))
            if room.needs_sync:
                self._process.spawn(room.sync())

    def _open(self, table: Table) -> None:
        if table.code in self._rooms:  # Someone else has loaded it meanwhile.
            return
        if self.open_count >= self._max_tables * _RETURNING:
            raise Refused(Rejection.SERVER_FULL)
        room = self._rooms[table.code] = Room(table, self._storage, self._process, self._grace)
        self._schedulers[table.code] = self._schedule(room)
        room.mark_stale()  # News of it had nowhere to go until now.

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            self.sweep(time.monotonic())
