"""The commands that need the engine. A host does their thinking wherever it does not block."""

from collections.abc import Callable

from nlk.review import advise, judge
from nlk.table import commands, solo
from nlk.table.apply import view_for_engine
from nlk.table.messages import Ack
from nlk.table.state import Table


def plain_ack(command: commands.Command) -> Ack:
    return Ack(type="ack", id=command.id or 0)


def thinking_for(table: Table, key: str, command: commands.Command) -> Callable[[], Ack] | None:
    """The engine's work for a command, if it has any. Raises if the player may not ask for it.

    For ``play_out`` it comes before the command is applied, and says if the ending is ``proved``.
    """
    if not isinstance(command, commands.Hint | commands.Prove | commands.PlayOut):
        return None
    if isinstance(command, commands.PlayOut) and solo.is_playing_out(table):
        return None  # A repeat.
    view = view_for_engine(table, key, command)

    def think() -> Ack:
        ack = plain_ack(command)
        match command:
            case commands.Hint(move=None):
                ack["advice"] = advise(view)
            case commands.Hint(move=str(move)):
                ack["verdict"] = judge(view, move)
            case _:
                ack["proved"] = solo.is_proved(view)
        return ack

    return think
