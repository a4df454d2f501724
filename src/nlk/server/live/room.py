"""A table in memory. Every change goes through :meth:`Room.change`: save first, then tell."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress

from nlk.api.problems import RequestRefusal
from nlk.server import limits, metrics
from nlk.server.live.outbox import Outbox
from nlk.server.live.process import Process
from nlk.server.rejections import Rejection
from nlk.server.storage import Conflict, Storage, StorageError
from nlk.table import seating
from nlk.table.messages import Outgoing
from nlk.table.refusals import Refused, TableRefusal
from nlk.table.schedule import Clock
from nlk.table.state import Presence, Sheet, Table
from nlk.table.views import Timing

Change = Callable[[Table], Table]
_TRIES = 20


class Room:
    """One table, and the outboxes of everyone who is connected to it through this process.

    ``on_change`` is called whenever the table has changed, here or in another process.
    """

    def __init__(self, table: Table, storage: Storage, process: Process, grace: float) -> None:
        self.table, self.outboxes = table, set[Outbox]()
        self.clock, self.last_used = Clock(grace), time.monotonic()
        self.is_deleted = False
        self.on_change: Callable[[], None] = lambda: None
        self._storage, self._process, self._lock = storage, process, asyncio.Lock()
        self._is_stale = False
        self._synced_sheet: Sheet | None = None
        self.clock.observe(table, self.last_used)

    @property
    def timing(self) -> Timing:
        return Timing(time.monotonic() - self.clock.turn_began, self.clock.grace)

    async def change(self, change: Change) -> None:
        """Apply a change and save it. If another process was quicker, apply it to their table."""
        async with self._lock:
            for _ in range(_TRIES):
                reloaded = self._is_stale
                if self._is_stale:
                    await self._reload()
                if self.is_deleted:
                    raise Refused(RequestRefusal.DELETED)
                try:
                    changed = change(self.table)
                except Refused as refusal:
                    # A client that has just come from another process may be ahead of this one.
                    if refusal.code != TableRefusal.STALE or reloaded:
                        raise
                    self._is_stale = True
                    continue
                if changed is self.table or await self._save(changed):
                    return
            raise StorageError("the table keeps changing")

    async def enter(self, outbox: Outbox) -> None:
        """Let a player or watcher in, and show them the table. Raises :class:`Refused`."""
        table = self.table
        seating.admit(table, outbox.key)
        if not table.member_with_key(outbox.key):
            if self.with_attendance(table).watchers >= limits.MAX_WATCHERS:
                raise Refused(Rejection.TOO_MANY_WATCHERS)
        elif sum(other.key == outbox.key for other in self.outboxes) >= limits.MAX_DEVICES:
            raise Refused(Rejection.TOO_MANY_DEVICES)
        self.outboxes.add(outbox)
        await self.sync()
        if not outbox.last_shown:
            outbox.show(self.table, self.timing)

    def exit(self, outbox: Outbox) -> None:
        if outbox in self.outboxes:
            self.outboxes.remove(outbox)
            self.last_used = time.monotonic()
            self._process.spawn(self.sync())

    def with_attendance(self, table: Table) -> Table:
        """The table with a note of who is connected to this process."""
        members = [table.member_with_key(outbox.key) for outbox in self.outboxes]
        ids = tuple(sorted({member.id for member in members if member}))
        ours = Presence(self._process.id, ids, members.count(None))
        return seating.attend(table, ours, self._process.is_alive)

    async def sync(self) -> None:
        """Catch up with the database, and bring the attendance in it up to date, if possible."""
        self._synced_sheet = None
        with suppress(Refused, StorageError):
            await self.change(self.with_attendance)
            self._synced_sheet = self.table.sheet

    @property
    def needs_sync(self) -> bool:
        sheet = self.table.sheet
        all_alive = all(self._process.is_alive(presence.process) for presence in sheet.present)
        return self._is_stale or sheet is not self._synced_sheet or not all_alive

    def mark_stale(self) -> None:
        """The stored table may be newer, so read it before the next change."""
        self._is_stale = True

    def tell(self, message: Outgoing) -> None:
        """Send a message to those who are connected to this process."""
        for outbox in self.outboxes:
            outbox.send(message)

    async def broadcast(self, message: Outgoing) -> None:
        """Send a message, which is not stored, to everyone at the table on any process."""
        self.tell(message)
        await self._storage.tell(self.table.code, json.dumps(message))

    async def delete(self) -> None:
        async with self._lock:
            self._is_stale = True
            await self._storage.delete(self.table.code)
            self._note_deleted()

    async def empty(self) -> None:
        """Send everyone away and sign off, so that another process can take over at once."""
        for outbox in self.outboxes:
            outbox.close()
        self.outboxes.clear()
        await self.sync()

    async def _save(self, changed: Table) -> bool:
        """False if another process has changed the table first."""
        before = self.table
        try:
            with metrics.SAVE_SECONDS.time():
                saved = await self._storage.save(before, changed)
        except Conflict:
            self._is_stale = True
            return False
        except StorageError as error:
            self._is_stale = True
            self._process.note_failure(error)
            raise
        metrics.MOVES.inc(max(saved.step - before.step, 0))
        self._adopt(saved)
        return True

    async def _reload(self) -> None:
        self._is_stale = False  # Before reading, so that news which comes meanwhile is not lost.
        try:
            table = await self._storage.load(self.table.code, self.table)
        except StorageError:
            self._is_stale = True
            raise
        if not table:
            self._note_deleted()
        elif table.version != self.table.version:
            self._adopt(table)

    def _adopt(self, table: Table) -> None:
        self.table = table
        self.clock.observe(table, time.monotonic())
        timing, removed = self.timing, table.sheet.removed
        for outbox in self.outboxes:
            if outbox.key in removed:
                outbox.refuse(Refused(TableRefusal.REMOVED), final=True)
            else:
                outbox.show(table, timing)
        self.on_change()

    def _note_deleted(self) -> None:
        self.is_deleted = True
        for outbox in self.outboxes:
            outbox.refuse(Refused(RequestRefusal.DELETED), final=True)
        self.on_change()
