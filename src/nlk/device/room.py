"""A table in one tab. Every change goes through :meth:`Room.change`: save first, then show."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import get_args

from nlk.api.problems import RequestRefusal, refusal_of
from nlk.device import passing, plain
from nlk.device.names import deal_name
from nlk.device.refusals import DeviceRefusal
from nlk.device.store import Store
from nlk.record.fields import Field
from nlk.review.budget import Work
from nlk.review.slices import finish_on_loop
from nlk.table import commands, dispatch, seating
from nlk.table import group_commands as group
from nlk.table.apply import apply_command
from nlk.table.messages import Ack, Outgoing, Reacted
from nlk.table.refusals import Refused, TableRefusal
from nlk.table.schedule import Clock
from nlk.table.state import Change, Presence, Table
from nlk.table.views import Timing

_COMMANDS = {
    get_args(kind.__annotations__["type"])[0]: kind
    for kind in get_args(commands.AnyCommand | group.GroupCommand)
}
# Each would take a seat away from the device, for good or for want of a way back. And a device
# keeps no seasons.
_NEED_SERVER = (
    commands.Leave | commands.Invite | group.AtTheDoor | group.AboutPeople | group.NewSeason
)


def at_home(table: Table) -> Table:
    """The table as a device has it: everyone is present, and its deal has a device's name."""
    if table.sheet.round:
        table = table.with_round(replay=deal_name(table.round.replay))
    everyone = Presence("device", tuple(member.id for member in table.sheet.members), 0)
    return seating.attend(table, everyone, is_alive=lambda _process: False)


class Room:
    """One table, and the page that shows it.

    ``send`` gives the page a message, ``start_engine`` returns once the engine can be used, and
    ``on_change`` is called after every change. ``is_ours`` says whether the latest change was made
    in this tab, or none has been made since it was opened.
    """

    def __init__(
        self,
        table: Table,
        store: Store,
        send: Callable[[Outgoing], None],
        start_engine: Callable[[], Awaitable[None]],
    ) -> None:
        self.table, self.clock, self.send, self.start_engine = table, Clock(), send, start_engine
        self.is_ours, self.is_deleted = True, False
        self.on_change: Callable[[], None] = lambda: None
        self._store, self._lock = store, asyncio.Lock()
        self._revealed: int | None = None
        self._last_sent: Table | None = None
        self._adopt(table)

    async def change(self, change: Change) -> None:
        """Apply a change and save it. If another tab was quicker, apply it to their table."""
        async with self._lock:
            while not self.is_deleted:
                if (changed := change(self.table)) is self.table:
                    return None
                if saved := await self._store.save(self.table, at_home(changed)):
                    self.is_ours = True
                    return self._adopt(saved)
                await self._reload()
            raise Refused(RequestRefusal.DELETED)

    async def catch_up(self) -> None:
        """Show what another tab has done."""
        async with self._lock:
            if not self.is_deleted:
                await self._reload()

    async def carry_out(self, request: Field) -> Ack:
        """Returns once a command of the page's is done and stored. Raises if it is refused."""
        if (name := request["type"].of(str)) == "reveal":
            self._reveal(request["seat"].of(int))
            return Ack(type="ack", id=0)
        if name not in _COMMANDS:
            raise Refused(TableRefusal.BAD_MESSAGE, reason=f"there is no command {name!r}")
        command = plain.load(_COMMANDS[name], request)
        self._check(command)
        # Whoever holds the device may delete the table.
        host = self.table.member(self.table.sheet.host)
        is_delete = isinstance(command, commands.Delete)
        key = host.key if host and is_delete else passing.holder_key(self.table)
        return await dispatch.carry_out(self.table, key, command, _Effects(self, self._store, key))

    def _check(self, command: commands.Command) -> None:
        is_cover = isinstance(command, commands.Cover) and passing.is_passed(self.table)
        if is_cover or isinstance(command, _NEED_SERVER):
            raise Refused(DeviceRefusal.NEEDS_SERVER)
        is_for_seat = isinstance(command, commands.AtStep | commands.Concede)
        if is_for_seat and passing.curtain(self.table, self._revealed) is not None:
            raise Refused(TableRefusal.NOT_YOUR_TURN)

    def _reveal(self, seat: int) -> None:
        if passing.still_revealed(self.table, seat) is None:
            raise Refused(TableRefusal.STALE)
        self._revealed = seat
        self._show()

    async def _reload(self) -> None:
        table = await self._store.table(self.table.code)
        if not table:
            self.is_deleted = True
            self.send(refusal_of(Refused(RequestRefusal.DELETED), final=True))
            self.on_change()
        elif table.version != self.table.version:
            self.is_ours = False
            self._adopt(table)

    def _adopt(self, table: Table) -> None:
        is_same_deal = table.continues(self.table)
        self._revealed = passing.still_revealed(table, self._revealed) if is_same_deal else None
        self.table = table
        self.clock.observe(table, time.monotonic())
        self._show()
        self.on_change()

    def _show(self) -> None:
        timing = Timing(time.monotonic() - self.clock.turn_began, self.clock.grace)
        self.send(passing.state_on_device(self.table, self._revealed, timing, self._last_sent))
        self._last_sent = self.table


class _Effects:
    """How a device does what a command of the holder of ``key`` needs."""

    def __init__(self, room: Room, store: Store, key: str) -> None:
        self._room, self._store, self._key = room, store, key

    async def think(self, work: Work[Ack]) -> Ack:
        await self._room.start_engine()
        return await finish_on_loop(work)

    async def apply(self, command: commands.Command, proved: bool) -> None:
        def change(table: Table) -> Table:
            holder = table.member_with_key(self._key)
            if holder and isinstance(command, commands.HostCommand):
                table = table.with_sheet(host=holder.id)  # The role goes round with the device.
            return apply_command(table, self._key, command, proved=proved)

        await self._room.change(change)

    async def react(self, reaction: Reacted) -> None:
        self._room.send(reaction)

    async def delete(self) -> None:
        await self._store.delete(self._room.table.code)
        await self._room.catch_up()
