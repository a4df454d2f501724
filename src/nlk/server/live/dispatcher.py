"""Hands each of a client's commands to whoever carries it out: the table, the coach or the room."""

from nlk.server import limits
from nlk.server.live.coach_queue import CoachQueue
from nlk.server.live.room import Room
from nlk.server.rejections import Rejection
from nlk.server.token_bucket import TokenBucket
from nlk.server.validation import Hello, Ping
from nlk.table import coaching, commands
from nlk.table.apply import apply_command, require_host
from nlk.table.messages import Ack, Reacted
from nlk.table.refusals import Refused, TableRefusal
from nlk.table.state import Table


class Dispatcher:
    """Acts in a room for the holder of a hashed ``key``, within their limits."""

    def __init__(self, room: Room, key: str, coach: CoachQueue) -> None:
        self._room, self._key, self._coach = room, key, coach
        self._reactions, self._hints = TokenBucket(*limits.REACTIONS), TokenBucket(*limits.HINTS)

    async def carry_out(self, command: commands.Command) -> Ack:
        """Returns once the command is done and stored. Raises if it is refused."""
        ack = coaching.plain_ack(command)
        match command:
            case Ping():
                pass
            case Hello():
                reason = "hello comes once, as the first message"
                raise Refused(TableRefusal.BAD_MESSAGE, reason=reason)
            case commands.React():
                await self._react(command.reaction)
            case commands.Delete():
                require_host(self._room.table, self._key)
                await self._room.delete()
            case _:
                ack = await self._think(command) or ack
                if not isinstance(command, coaching.QUESTIONS):
                    await self._apply(command, proved=ack.get("proved", False))
        return ack

    async def _apply(self, command: commands.Command, proved: bool) -> None:
        room = self._room

        def change(table: Table) -> Table:
            timing = room.timing
            overdue = timing.waited >= timing.grace
            table = apply_command(table, self._key, command, overdue=overdue, proved=proved)
            changes_who_watches = isinstance(command, commands.Sit | commands.Leave)
            return room.with_attendance(table) if changes_who_watches else table

        await room.change(change)

    async def _think(self, command: commands.Command) -> Ack | None:
        if not (think := coaching.thinking_for(self._room.table, self._key, command)):
            return None
        if not self._hints.take():
            raise Refused(Rejection.TOO_FAST)
        return await self._coach.run(think)

    async def _react(self, reaction: commands.Reaction) -> None:
        if not self._reactions.take():
            raise Refused(Rejection.TOO_FAST)
        table = self._room.table
        member = table.member_with_key(self._key)
        player = member.id if member else None
        await self._room.broadcast(Reacted(type="reaction", player=player, reaction=reaction))
