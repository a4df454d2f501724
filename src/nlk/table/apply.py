"""What each command does to a table, and who may give it. Any of them may safely be repeated."""

from nlk.rules import Draw, View, parse_move
from nlk.table import commands, dealing, door, seating, solo
from nlk.table.apply_group import apply_group_command, guest
from nlk.table.codes import hash_key, is_screen
from nlk.table.group_commands import GroupCommand, Knock, Withdraw
from nlk.table.hosting import require_host
from nlk.table.people import Member
from nlk.table.refusals import Refused, TableRefusal
from nlk.table.state import Table


def apply_command(
    table: Table,
    key: str,
    command: commands.Command,
    *,
    overdue: bool = False,
    proved: bool = False,
) -> Table:
    """The table after the holder of ``key`` gives a command, or the same one if nothing changes.

    The caller supplies what a table cannot know by itself: whether the player on the move is
    ``overdue``, having had their grace time, and whether the solver has ``proved`` the ending.
    Raises :class:`Refused`, or the rules' own errors for a bad move.
    """
    if is_screen(key) and not isinstance(command, Knock | Withdraw):
        raise Refused(TableRefusal.NOT_SEATED)
    if isinstance(command, GroupCommand):
        return apply_group_command(table, key, command)
    if isinstance(command, commands.Sit):
        return seating.sit(table, key, command.name, command.unless_known)
    member = table.member_with_key(key)
    if isinstance(command, commands.Leave):
        return seating.leave(table, member) if member else table
    if isinstance(command, commands.HostCommand):
        require_host(table, key)
        return _apply_host_command(table, command)
    if not member:
        raise Refused(TableRefusal.NOT_SEATED)
    match command:
        case commands.Play():
            return _play(table, member, command)
        case commands.Start():
            return _start(table, member, command)
        case commands.Cut():
            return _cut(table, member, command)
        case commands.Concede():
            return _concede(table, member, command)
        case commands.Cover():
            return _cover(table, member, table.member(command.player), overdue)
        case commands.Return():
            return table.with_person(member, is_covered=False, sits_out_until=0)
        case commands.Hint():
            return _note_hint(table, member, command)
        case commands.Undo():
            return _undo(table, member, command)
        case commands.Skip():
            return _skip(table, member, command)
        case commands.PlayOut():
            return _play_out(table, member, command, proved)
    raise TypeError(f"{type(command).__name__} does not change a table")


def view_for_engine(table: Table, key: str, command: commands.AtStep) -> View:
    """The view that the engine may study for this player: for a hint, or to prove an ending."""
    if not isinstance(command, commands.Hint):
        _require_among_bots(table)
    elif not table.hints_allowed:
        raise Refused(TableRefusal.NO_HINTS)
    asked = command.deal, command.undos, command.step
    if not table.deal or asked != (table.deal_number, table.undos, table.step):
        raise Refused(TableRefusal.STALE)
    if table.seat_of(table.member_with_key(key)) != table.deal.turn:
        raise Refused(TableRefusal.NOT_YOUR_TURN)
    return table.deal.view


def _apply_host_command(table: Table, command: commands.HostCommand) -> Table:
    match command:
        case commands.Configure():
            return table.with_sheet(settings=command.settings)
        case commands.Pause():
            return table.with_sheet(paused=command.on and table.live_round is not None)
        case commands.Lock():
            return door.lock(table, command.on)
        case commands.Invite():
            return seating.invite(table, hash_key(command.key), command.name)
        case commands.Abandon() if table.live_round and table.deal_number == command.deal:
            return dealing.abandon(table)
        case commands.Remove() if member := guest(table, command.player):
            return seating.remove(table, member)
    return table


def _start(table: Table, member: Member, command: commands.Start) -> Table:
    if command.deal == table.deal_number:
        return table
    if command.deal != table.deal_number + 1 or table.live_round:
        raise Refused(TableRefusal.STALE)
    if command.deal == 1:
        require_host(table, member.key)
    return dealing.new_round(table)


def _cut(table: Table, member: Member, command: commands.Cut) -> Table:
    if _seat_in(table, member, command) != table.round.cutter:
        raise Refused(TableRefusal.NOT_YOUR_TURN)
    if table.round.cut == command.cards:
        return table
    if table.round.cut is not None or table.round.abandoned:
        raise Refused(TableRefusal.STALE)
    return dealing.cut(table, command.cards)


def _play(table: Table, member: Member, command: commands.Play) -> Table:
    seat, move = _seat_in(table, member, command), parse_move(command.move)
    if isinstance(move, Draw) and move.card:
        # The refusal of a named card would tell that it is not the talon's next.
        raise Refused(TableRefusal.BAD_MESSAGE, reason="a draw does not name its card")
    _require_no_undo_since(table, command)
    if table.deal and command.step < table.step:
        made = table.deal.view.steps[command.step]
        if (made.seat, Draw() if isinstance(made.move, Draw) else made.move) == (seat, move):
            return table
    _require_turn(table, seat, command)
    return seating.uncover(dealing.play(table, move), member)


def _concede(table: Table, member: Member, command: commands.Concede) -> Table:
    seat = _seat_in(table, member, command)
    if table.round.conceded == seat:
        return table
    _require_going(table)
    return dealing.concede(table, seat)


def _cover(table: Table, asker: Member, member: Member | None, overdue: bool) -> Table:
    if not member or member.is_covered:
        return table
    waited_for = overdue and table.deal and table.deal.turn == table.seat_of(member)
    if asker != member and not waited_for:
        raise Refused(TableRefusal.TOO_SOON)
    return seating.cover(table, member)


def _note_hint(table: Table, member: Member, command: commands.Hint) -> Table:
    seat, hinted = _seat_in(table, member, command), table.round.hinted_seats
    if seat in hinted or not table.live_round:
        return table
    return table.with_round(hinted_seats=(*hinted, seat))


def _undo(table: Table, member: Member, command: commands.Undo) -> Table:
    _seat_in(table, member, command)
    _require_among_bots(table)
    if command.undos == table.undos - 1:
        return table
    _require_no_undo_since(table, command)
    _require_going(table)
    return seating.uncover(solo.undo(table), member)


def _skip(table: Table, member: Member, command: commands.Skip) -> Table:
    _seat_in(table, member, command)
    _require_among_bots(table)
    _require_no_undo_since(table, command)
    return solo.skip(table, command.step)


def _play_out(table: Table, member: Member, command: commands.PlayOut, proved: bool) -> Table:
    seat = _seat_in(table, member, command)
    _require_among_bots(table)
    _require_no_undo_since(table, command)
    if table.round.played_out_at is not None:
        return table
    _require_turn(table, seat, command)
    if not proved:
        raise Refused(TableRefusal.NOT_PROVED)
    return solo.play_out(table)


def _seat_in(table: Table, member: Member, command: commands.InDeal) -> int:
    if command.deal != table.deal_number:
        raise Refused(TableRefusal.STALE)
    if (seat := table.seat_of(member)) is None:
        raise Refused(TableRefusal.NOT_SEATED)
    return seat


def _require_going(table: Table) -> None:
    if not table.live_round or not table.deal:
        raise Refused(TableRefusal.STALE)


def _require_turn(table: Table, seat: int, command: commands.AtStep) -> None:
    _require_going(table)
    if command.step != table.step:
        raise Refused(TableRefusal.STALE)
    if table.sheet.paused:
        raise Refused(TableRefusal.PAUSED)
    if not table.deal or table.deal.turn != seat:
        raise Refused(TableRefusal.NOT_YOUR_TURN)


def _require_no_undo_since(table: Table, command: commands.AtStep) -> None:
    """After an undo the same step comes again, and a move that was resent must not land on it."""
    if command.undos != table.undos:
        raise Refused(TableRefusal.STALE)


def _require_among_bots(table: Table) -> None:
    if not table.among_bots:
        raise Refused(TableRefusal.NOT_AMONG_BOTS)
