"""A command's way from a player to its acknowledgement, the same on a server and on a device."""

from typing import Protocol

from nlk.review.budget import Work
from nlk.table import coaching, commands
from nlk.table.hosting import require_host
from nlk.table.messages import Ack, Reacted
from nlk.table.state import Table


class Effects(Protocol):
    """What a command needs done, each in the way of whoever runs the table."""

    async def think(self, work: Work[Ack], /) -> Ack:
        """Do work that needs the engine."""

    async def apply(self, command: commands.Command, proved: bool, /) -> None:
        """Apply the command to the table as it is by then, and save that."""

    async def react(self, reaction: Reacted, /) -> None: ...

    async def delete(self) -> None: ...


async def carry_out(table: Table, key: str, command: commands.Command, effects: Effects) -> Ack:
    """Returns once the command is done and stored. Raises if it is refused."""
    ack = coaching.plain_ack(command)
    if isinstance(command, commands.React):
        member = table.member_with_key(key)
        player = member.id if member else None
        await effects.react(Reacted(type="reaction", player=player, reaction=command.reaction))
    elif isinstance(command, commands.Delete):
        require_host(table, key)
        await effects.delete()
    else:
        if work := coaching.thinking_for(table, key, command):
            ack = await effects.think(work)
        if not isinstance(command, commands.Prove):
            await effects.apply(command, ack.get("proved", False))
    return ack
