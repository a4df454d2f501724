"""The commands that need the engine. A host does their thinking wherever it does not block."""

from nlk.review.budget import Work
from nlk.review.judging import advising, judging
from nlk.rules import Move, View
from nlk.table import commands, solo
from nlk.table.apply import view_for_engine
from nlk.table.messages import Ack
from nlk.table.state import Table


def plain_ack(command: commands.Command) -> Ack:
    return Ack(type="ack", id=command.id or 0)


def thinking_for(table: Table, key: str, command: commands.Command) -> Work[Ack] | None:
    """The engine's work for a command, if it has any. Raises if the player may not ask for it.

    For ``play_out`` it comes before the command is applied, and says if the ending is ``proved``.
    """
    if not isinstance(command, commands.Hint | commands.Prove | commands.PlayOut):
        return None
    if isinstance(command, commands.PlayOut) and solo.is_playing_out(table):
        return None  # A repeat.
    return _answer(command, view_for_engine(table, key, command))


def solving(view: View) -> Work[Move]:
    """The work for one move of an ending that is being played out."""
    move = solo.solvers_move(view)
    yield
    return move


def _answer(command: commands.Command, view: View) -> Work[Ack]:
    ack = plain_ack(command)
    match command:
        case commands.Hint(move=None):
            ack["advice"] = yield from advising(view)
        case commands.Hint(move=str(move)):
            ack["verdict"] = yield from judging(view, move)
        case _:
            ack["proved"] = solo.is_proved(view)
    return ack
