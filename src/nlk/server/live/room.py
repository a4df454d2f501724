"""A table in memory. Every change goes through :meth:`Room.change`: save first, then tell."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress

from nlk.api.problems import RequestRefusal
from nlk.server import metrics
from nlk.server.live.attendance import check_entry, presence
from nlk.server.live.outbox import Outbox
from nlk.server.live.process import Process
from nlk.server.storage import Conflict, Storage, StorageError
from nlk.table import identity, seating
from nlk.table.hosting import require_host
from nlk.table.messages import Outgoing
from nlk.table.refusals import Refused, TableRefusal
from nlk.table.schedule import Clock
from nlk.table.state import Change, Sheet, Table
from nlk.table.views import Timing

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
        if not self.table.member_with_key(outbox.key):
            await self.catch_up(outbox.key)
        check_entry(self.table, outbox, self.outboxes)
        outbox.is_inside = outbox.is_let_in(self.table)
        self.outboxes.add(outbox)
        await self.sync()
        if not outbox.last_shown:
            outbox.show(self.table, self.timing)

    async def catch_up(self, key: str) -> None:
        """Before a key is taken for a stranger's: it may be new, or be that of a recovery link."""
        self.mark_stale()
        with suppress(StorageError):
            player = await self._storage.recovery(self.table.code, key)
            await self.change(lambda table: _recovered(table, player, key))

    def exit(self, outbox: Outbox) -> None:
        if outbox in self.outboxes:
            self.outboxes.remove(outbox)
            self.last_used = time.monotonic()
            self._process.spawn(self.sync())

    def with_attendance(self, table: Table) -> Table:
        """The table with a note of who is connected to this process."""
        ours = presence(self._process.id, table, self.outboxes)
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
            if outbox.is_inside:
                outbox.send(message)

    async def broadcast(self, message: Outgoing) -> None:
        """Send a message, which is not stored, to everyone at the table on any process."""
        self.tell(message)
        await self._storage.tell(self.table.code, json.dumps(message))

    async def delete(self, key: str) -> None:
        async with self._lock:
            await self._reload()  # In another process, the key may have just lost its seat.
            require_host(self.table, key)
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
        before, began = self.table, time.monotonic()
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
        self._process.save_waits.note(began, time.monotonic())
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
        timing = self.timing
        for outbox in self.outboxes:
            outbox.show(table, timing)
        self.on_change()

    def _note_deleted(self) -> None:
        self.is_deleted = True
        for outbox in self.outboxes:
            outbox.refuse(Refused(RequestRefusal.DELETED), final=True)
        self.on_change()


def _recovered(table: Table, player: str | None, key: str) -> Table:
    """A link works once. After that its key is an ordinary one, which may be replaced."""
    is_unused = not table.person_with_key(key)
    return identity.recover(table, player, key) if player and is_unused else table
