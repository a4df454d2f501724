"""Hands each of a client's commands to whoever carries it out: the table, the coach or the room."""

from nlk.review.budget import Work
from nlk.server import limits
from nlk.server.live.coach_queue import CoachQueue
from nlk.server.live.outbox import Outbox
from nlk.server.live.room import Room
from nlk.server.rejections import Rejection
from nlk.server.token_bucket import TokenBucket
from nlk.server.validation import Hello, Ping
from nlk.table import coaching, commands, dispatch
from nlk.table.apply import apply_command
from nlk.table.group_commands import AtTheDoor, Claim, Knock
from nlk.table.messages import Ack, Reacted
from nlk.table.refusals import Refused, TableRefusal
from nlk.table.state import Table


class Dispatcher:
    """Acts in a room for the viewer of an ``outbox``, within their limits."""

    def __init__(self, room: Room, outbox: Outbox, coach: CoachQueue) -> None:
        self._room, self._outbox, self._coach = room, outbox, coach
        self._reactions, self._hints = TokenBucket(*limits.REACTIONS), TokenBucket(*limits.HINTS)
        self._requests = TokenBucket(*limits.REQUESTS_TO_HOST)

    async def carry_out(self, command: commands.Command) -> Ack:
        """Returns once the command is done and stored. Raises if it is refused."""
        if isinstance(command, Ping):
            return coaching.plain_ack(command)
        if isinstance(command, Hello):
            raise Refused(TableRefusal.BAD_MESSAGE, reason="hello comes once, as the first message")
        if not self._outbox.is_inside and not isinstance(command, AtTheDoor):
            raise Refused(TableRefusal.LOCKED)
        if isinstance(command, Claim | Knock):
            _spend(self._requests)
        return await dispatch.carry_out(self._room.table, self._outbox.key, command, self)

    async def think(self, work: Work[Ack]) -> Ack:
        _spend(self._hints)
        return await self._coach.run(self._room.table.code, work)

    async def apply(self, command: commands.Command, proved: bool) -> None:
        room = self._room

        def change(table: Table) -> Table:
            timing = room.timing
            overdue = timing.waited >= timing.grace
            done = apply_command(table, self._outbox.key, command, overdue=overdue, proved=proved)
            return done if done.sheet is table.sheet else room.with_attendance(done)

        await room.change(change)

    async def react(self, reaction: Reacted) -> None:
        _spend(self._reactions)
        await self._room.broadcast(reaction)

    async def delete(self) -> None:
        await self._room.delete(self._outbox.key)


def _spend(bucket: TokenBucket) -> None:
    if not bucket.take():
        raise Refused(Rejection.TOO_FAST)
