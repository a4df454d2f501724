"""What each of the ``group_commands`` does to a table, and who may give it."""

from nlk.table import door, evenings, hosting, identity, names, seating
from nlk.table import group_commands as group
from nlk.table.commands import HostCommand
from nlk.table.people import Member
from nlk.table.refusals import Refused, TableRefusal
from nlk.table.state import Table


def apply_group_command(table: Table, key: str, command: group.GroupCommand) -> Table:
    if isinstance(command, group.HandOn) and command.player == table.sheet.host:
        return table  # A repeat, from someone who is therefore no longer the host.
    if isinstance(command, HostCommand):
        hosting.require_host(table, key)
    match command:
        case group.Claim():
            return door.claim(table, key, command.player, command.name)
        case group.Knock():
            return door.knock(table, key, command.name)
        case group.Withdraw():
            return door.withdraw(table, key)
        case group.SitOut():
            return _sit_out(table, key, command)
        case group.Answer():
            return identity.answer(table, command.request, command.agree)
        case group.Merge():
            return identity.merge(table, command.player, command.into)
        case group.Unban():
            return seating.unban(table, command.player)
        case group.Dismiss() if member := guest(table, command.player):
            return seating.leave(table, member)
        case group.HandOn():
            return hosting.hand_on(table, command.player)
        case group.NameTable():
            return table.with_sheet(name=names.for_table(command.name))
        case group.PlayTo():
            return evenings.play_to(table, command.losses)
        case group.EndEvening() if command.evening == table.sheet.evenings:
            return evenings.end(table, "host")
        case group.NewSeason() if command.season == table.sheet.season + 1:
            return evenings.new_season(table)
    return table


def guest(table: Table, player: str) -> Member | None:
    """A member whom the host may send away. A stand-in may not do that to the real host."""
    if player == table.sheet.absent_host:
        raise Refused(TableRefusal.NOT_HOST)
    return None if player == table.sheet.host else table.member(player)


def _sit_out(table: Table, key: str, command: group.SitOut) -> Table:
    member = table.member_with_key(key)
    if command.player is not None and table.member(command.player) != member:
        hosting.require_host(table, key)
        member = table.member(command.player)
    if not member:
        raise Refused(TableRefusal.NOT_SEATED)
    return seating.sit_out(table, member, command.on)
