"""Hands each of a client's commands to whoever carries it out: the table, the coach or the room."""

from nlk.review import advise, judge
from nlk.rules import View
from nlk.server import limits
from nlk.server.live.coach_queue import CoachQueue
from nlk.server.live.room import Room
from nlk.server.rejections import Rejection
from nlk.server.token_bucket import TokenBucket
from nlk.server.validation import Hello, Ping
from nlk.table import commands, solo
from nlk.table.apply import apply_command, require_host, view_for_engine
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
        ack = Ack(type="ack", id=command.id or 0)
        match command:
            case Ping():
                pass
            case Hello():
                reason = "hello comes once, as the first message"
                raise Refused(TableRefusal.BAD_MESSAGE, reason=reason)
            case commands.Hint(move=None):
                ack["advice"] = await self._coach.run(advise, self._view_for(command))
            case commands.Hint(move=str(move)):
                ack["verdict"] = await self._coach.run(judge, self._view_for(command), move)
            case commands.Prove():
                ack["proved"] = await self._is_proved(command)
            case commands.PlayOut():
                is_repeat = solo.is_playing_out(self._room.table)
                await self._apply(command, proved=is_repeat or await self._is_proved(command))
            case commands.React():
                await self._react(command.reaction)
            case commands.Delete():
                require_host(self._room.table, self._key)
                await self._room.delete()
            case _:
                await self._apply(command)
        return ack

    async def _apply(self, command: commands.Command, proved: bool = False) -> None:
        room = self._room

        def change(table: Table) -> Table:
            timing = room.timing
            overdue = timing.waited >= timing.grace
            table = apply_command(table, self._key, command, overdue=overdue, proved=proved)
            changes_who_watches = isinstance(command, commands.Sit | commands.Leave)
            return room.with_attendance(table) if changes_who_watches else table

        await room.change(change)

    def _view_for(self, command: commands.AtStep) -> View:
        view = view_for_engine(self._room.table, self._key, command)
        if not self._hints.take():
            raise Refused(Rejection.TOO_FAST)
        return view

    async def _is_proved(self, command: commands.AtStep) -> bool:
        return await self._coach.run(solo.is_proved, self._view_for(command))

    async def _react(self, reaction: commands.Reaction) -> None:
        if not self._reactions.take():
            raise Refused(Rejection.TOO_FAST)
        table = self._room.table
        member = table.member_with_key(self._key)
        player = member.id if member else None
        await self._room.broadcast(Reacted(type="reaction", player=player, reaction=reaction))
