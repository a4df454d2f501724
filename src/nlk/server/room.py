"""A table in memory. Every change goes through :meth:`Room.change`: save first, then tell."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress

from nlk.server import dealing, limits, metrics, seating
from nlk.server.duties import Clock, Task, next_duty
from nlk.server.guest import Guest
from nlk.server.refusals import Refused, Why
from nlk.server.services import Services
from nlk.server.storage import Conflict, StorageError
from nlk.server.table import Presence, Sheet, Table
from nlk.server.visible import Outgoing, Timing

log = logging.getLogger(__name__)

Change = Callable[[Table], Table]
_TRIES = 20
_RETRY_SECONDS = 1.0


class Room:
    def __init__(self, table: Table, services: Services) -> None:
        self.table, self.guests = table, set[Guest]()
        self.clock, self.used = Clock(services.grace), time.monotonic()
        self.deleted = False
        self._services, self._lock = services, asyncio.Lock()
        self._stale = self._on_duty = False
        self._tidied: Sheet | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self.clock.observe(table, self.used)

    @property
    def timing(self) -> Timing:
        return Timing(time.monotonic() - self.clock.turn_began, self.clock.grace)

    async def change(self, change: Change) -> None:
        async with self._lock:
            for _ in range(_TRIES):
                was_fresh = self._stale
                if self._stale:
                    await self._reload()
                if self.deleted:
                    raise Refused(Why.DELETED)
                before = self.table
                try:
                    after = change(before)
                except Refused as refusal:
                    # A client that has just come from another process may be ahead of this one.
                    if refusal.code != Why.STALE or was_fresh:
                        raise
                    self._stale = True
                    continue
                if after is before:
                    return
                after = Table(after.code, after.sheet, after.deal, before.version + 1)
                try:
                    with metrics.SAVE_SECONDS.time():
                        await self._services.storage.save(before, after)
                except (Conflict, StorageError) as error:
                    self._stale = True
                    if isinstance(error, StorageError):
                        self._services.note_failure(error)
                        raise
                else:
                    metrics.MOVES.inc(after.place[1] > before.place[1])
                    self._adopt(after)
                    return
            raise StorageError("the table keeps changing")

    async def enter(self, guest: Guest) -> None:
        table = self.table
        seating.admit(table, guest.key)
        if not table.holder_of(guest.key):
            present = self.attendance(table).sheet.present
            if sum(presence.watchers for presence in present) >= limits.MAX_WATCHERS:
                raise Refused(Why.TOO_MANY_WATCHERS)
        elif sum(other.key == guest.key for other in self.guests) >= limits.MAX_DEVICES:
            raise Refused(Why.TOO_MANY_DEVICES)
        self.guests.add(guest)
        await self.tidy()
        if not guest.known:
            guest.show(self.table, self.timing)

    def exit(self, guest: Guest) -> None:
        if guest in self.guests:
            self.guests.remove(guest)
            self.used = time.monotonic()
            self._services.spawn(self.tidy())

    def attendance(self, table: Table) -> Table:
        members = [table.holder_of(guest.key) for guest in self.guests]
        ids = tuple(sorted({member.id for member in members if member}))
        ours = Presence(self._services.process, ids, members.count(None))
        return seating.attend(table, ours, self._services.alive | {ours.process})

    async def tidy(self) -> None:
        """Catch up with the database, and bring the attendance in it up to date, if possible."""
        self._tidied = None
        with suppress(Refused, StorageError):
            await self.change(self.attendance)
            self._tidied = self.table.sheet

    @property
    def untidy(self) -> bool:
        sheet, alive = self.table.sheet, self._services.alive
        someone_died = any(presence.process not in alive for presence in sheet.present)
        return self._stale or sheet is not self._tidied or someone_died

    def outdated(self) -> None:
        self._stale = True

    def tell(self, message: Outgoing) -> None:
        for guest in self.guests:
            guest.send(message)

    async def delete(self) -> None:
        async with self._lock:
            self._stale = True
            await self._services.storage.delete(self.table.code)
            self._vanish()

    async def shut(self) -> None:
        for guest in self.guests:
            guest.dismiss()
        self.guests.clear()
        await self.tidy()
        self.close()

    def close(self) -> None:
        if self._alarm:
            self._alarm.cancel()

    def _vanish(self) -> None:
        self.deleted = True
        self.close()
        for guest in self.guests:
            guest.refuse(Refused(Why.DELETED), final=True)

    async def _reload(self) -> None:
        self._stale = False  # Before reading, so that news which comes meanwhile is not lost.
        try:
            table = await self._services.storage.load(self.table.code, self.table)
        except StorageError:
            self._stale = True
            raise
        if not table:
            self._vanish()
        elif table.version != self.table.version:
            self._adopt(table)

    def _adopt(self, table: Table) -> None:
        self.table = table
        self.clock.observe(table, time.monotonic())
        timing = self.timing
        for guest in self.guests:
            if guest.key in table.sheet.removed:
                guest.refuse(Refused(Why.REMOVED), final=True)
            else:
                guest.show(table, timing)
        self._set_alarm()

    def _set_alarm(self, earliest: float = 0) -> None:
        """Of the processes that serve a table, the one that came first runs its bots and timers."""
        self.close()
        present = self.table.sheet.present
        if self._on_duty or self.deleted or not present:
            return
        if present[0].process == self._services.process and (
            duty := next_duty(self.table, self.clock)
        ):
            delay = max(duty.due - time.monotonic(), earliest)
            self._alarm = asyncio.get_running_loop().call_later(delay, self._wake, duty.task)

    def _wake(self, task: Task) -> None:
        self._on_duty = True
        self._services.spawn(self._do(task, self.table))

    async def _do(self, task: Task, seen: Table) -> None:
        rest = _RETRY_SECONDS
        try:
            change = await self._plan(task, seen)
            await self.change(lambda table: change(table) if table is seen else table)
            rest = 0
        except (Refused, StorageError):
            pass  # The hall tells everyone when storage fails.
        except Exception:
            log.exception("A table's duty failed, and will be tried again.")
        self._on_duty = False
        self._set_alarm(rest)

    async def _plan(self, task: Task, table: Table) -> Change:
        if task is Task.CUT:
            return dealing.cut
        if task is Task.PASS_HOST:
            return seating.pass_host
        assert table.deal
        assert table.sheet.round
        seat = table.sheet.round.seats[table.deal.turn]
        if task is Task.COVER and (member := table.member(seat.player)):
            return lambda table: seating.cover(table, member)
        level = seat.bot or table.sheet.settings.level
        move = await self._services.thinkers.choose(level, table.deal.view)
        covering = not seat.bot and table.played_by_bot(table.deal.turn)
        return lambda table: dealing.play(table, move, covering)
