"""The rooms that this process has open. They load when someone comes, and leave when idle."""

import asyncio
import json
import re
import time
from contextlib import suppress
from dataclasses import replace

from nlk.record import parse_record
from nlk.record.typed import plain
from nlk.server import dealing, limits, seating
from nlk.server.messages import NewTable
from nlk.server.refusals import Refused, Why
from nlk.server.reviews import Reviews
from nlk.server.room import Room
from nlk.server.services import Services
from nlk.server.storage import Conflict, StorageError
from nlk.server.table import CODE_LENGTH, CODE_LETTERS, Sheet, Table, hashed, new_code

IDLE_SECONDS = 30.0
_ROUND_SECONDS = 1.0
_LAG_SECONDS = 0.1
# Tables that exist may come back into memory somewhat past the limit for new ones.
_RETURNING = 1.25


def parse_code(typed: str) -> str:
    """A table's code, however it was typed."""
    code = re.sub(r"[\s-]", "", plain(typed[:40])).upper()
    if len(code) != CODE_LENGTH or not set(code) <= set(CODE_LETTERS):
        raise Refused(Why.NO_TABLE)
    return code


class Hall:
    def __init__(self, services: Services, max_tables: int = limits.MAX_TABLES) -> None:
        self.services, self.rooms = services, dict[str, Room]()
        self.reviews = Reviews(services)
        self.draining, self.lag = False, 0.0
        self._max_tables, self._chores = max_tables, list[asyncio.Task[None]]()

    @property
    def full(self) -> bool:
        """Whether to turn new tables away, so that the live ones can go on."""
        return self.draining or self.lag > limits.MAX_LAG or len(self.rooms) >= self._max_tables

    async def create(self, wanted: NewTable) -> str:
        if self.full:
            raise Refused(Why.SERVER_FULL)
        table = seating.sit(Table("", Sheet(wanted.settings)), hashed(wanted.key), wanted.name)
        if start := wanted.play_on:
            deal = (
                await asyncio.to_thread(parse_record, await self.record(start.replay))
            ).match.deals[0]
            earlier = await asyncio.to_thread(deal.rewind, start.step)
            table = dealing.play_on(table, earlier.position, start.seat)
        elif wanted.start:
            table = dealing.shuffle_up(table)
        while True:
            with suppress(Conflict):
                await self.services.storage.save(None, replace(table, code=(code := new_code())))
                return code

    async def record(self, replay: str) -> str:
        storage = self.services.storage
        if re.fullmatch(r"[\w-]{1,40}", replay, re.A) and (text := await storage.record(replay)):
            return text
        raise Refused(Why.NO_DEAL)

    async def room(self, typed: str) -> Room:
        code = parse_code(typed)
        if code not in self.rooms:
            table = await self.services.storage.load(code)
            if not table:
                raise Refused(Why.NO_TABLE)
            if code not in self.rooms:  # Someone else may have loaded it meanwhile.
                if len(self.rooms) >= self._max_tables * _RETURNING:
                    raise Refused(Why.SERVER_FULL)
                self.rooms[code] = Room(table, self.services)
                self.rooms[code].outdated()  # News of it had nowhere to go until now.
        room = self.rooms[code]
        if room.deleted:
            raise Refused(Why.NO_TABLE)
        room.used = time.monotonic()
        return room

    async def open(self) -> None:
        self.services.storage.listen(self)
        await self._heartbeat()
        self._chores = [
            asyncio.create_task(chore) for chore in (self._keep_house(), self._feel_lag())
        ]

    async def drain(self, seconds: float) -> None:
        """Play on for a while, but be unready, so that a load balancer turns away first."""
        self.draining = True
        await asyncio.sleep(seconds)

    async def close(self) -> None:
        """Finish the saves that are under way, and sign off, so that others take over at once."""
        self.reviews.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(3):
                await asyncio.gather(*(room.shut() for room in self.rooms.values()))
        for task in (*self._chores, *self.services.tasks):
            task.cancel()
        self.services.thinkers.close()
        await asyncio.to_thread(self.services.storage.close)

    def changed(self, code: str, version: int, by: str) -> None:
        self.services.alive.add(by)  # It may have started since our last heartbeat.
        if (room := self.rooms.get(code)) and version > room.table.version:
            room.outdated()
            self.services.spawn(room.tidy())

    def told(self, code: str, message: str) -> None:
        if room := self.rooms.get(code):
            room.tell(json.loads(message))

    def missed(self) -> None:
        for room in self.rooms.values():
            room.outdated()

    def sweep(self, now: float) -> None:
        for code, room in list(self.rooms.items()):
            if not room.guests and (room.deleted or now - room.used > IDLE_SECONDS):
                self.rooms.pop(code).close()
                continue
            # Also at a table where nobody is trying to move, which would otherwise just seem stuck.
            for guest in room.guests if self.services.failing else ():
                guest.refuse(Refused(Why.NOT_SAVED))
            if room.untidy:
                self.services.spawn(room.tidy())

    async def _keep_house(self) -> None:
        while True:
            await asyncio.sleep(_ROUND_SECONDS)
            await self._heartbeat()
            self.sweep(time.monotonic())

    async def _feel_lag(self) -> None:
        while True:
            due = time.monotonic() + _LAG_SECONDS
            await asyncio.sleep(_LAG_SECONDS)
            # Capped, so that one long stall, as when a laptop wakes, does not count as load.
            self.lag += (min(time.monotonic() - due, 4 * limits.MAX_LAG) - self.lag) / 20

    async def _heartbeat(self) -> None:
        try:
            self.services.alive = await self.services.storage.heartbeat(self.services.process)
        except StorageError as error:
            self.services.note_failure(error)
