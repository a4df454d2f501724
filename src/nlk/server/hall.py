"""The rooms that this process has open. They load when someone comes, and leave when idle."""

import asyncio
import json
import logging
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
from nlk.server.room import Room, Services
from nlk.server.storage import Conflict, StorageError
from nlk.server.table import CODE_LENGTH, CODE_LETTERS, Sheet, Table, hashed, new_code

log = logging.getLogger(__name__)

IDLE_SECONDS = 30.0
_ROUND_SECONDS = 1.0


def parse_code(typed: str) -> str:
    """A table's code, however it was typed."""
    code = re.sub(r"[\s-]", "", plain(typed[:40])).upper()
    if len(code) != CODE_LENGTH or not set(code) <= set(CODE_LETTERS):
        raise Refused(Why.NO_TABLE)
    return code


class Hall:
    def __init__(self, services: Services, max_tables: int = limits.MAX_TABLES) -> None:
        self.services, self.rooms = services, dict[str, Room]()
        self.reviews, self.storage_works = Reviews(services), True
        self._max_tables = max_tables

    @property
    def full(self) -> bool:
        return len(self.rooms) >= self._max_tables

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
                if len(self.rooms) >= self._max_tables:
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
        self.services.spawn(self._keep_house())

    async def close(self) -> None:
        for task in self.services.tasks:
            task.cancel()
        for room in self.rooms.values():
            room.close()
        self.services.thinkers.close()
        self.reviews.close()
        await asyncio.to_thread(self.services.storage.close)

    def changed(self, code: str, version: int) -> None:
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
            elif self.storage_works and room.untidy:
                self.services.spawn(room.tidy())

    async def _keep_house(self) -> None:
        while True:
            await asyncio.sleep(_ROUND_SECONDS)
            await self._heartbeat()
            self.sweep(time.monotonic())

    async def _heartbeat(self) -> None:
        try:
            self.services.alive = await self.services.storage.heartbeat(self.services.process)
        except StorageError as error:
            if self.storage_works:
                log.error("Storage is failing: %s", error)
            self.storage_works = False
        else:
            self.storage_works = True
