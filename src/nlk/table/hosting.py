"""The host's role. It stays with them while they are away, when a regular may stand in."""

from nlk.table.people import Member
from nlk.table.refusals import Refused, TableRefusal
from nlk.table.state import Table


def require_host(table: Table, key: str) -> Member:
    member = table.member_with_key(key)
    if not member or member.id != table.sheet.host:
        raise Refused(TableRefusal.NOT_HOST)
    return member


def is_needed(table: Table) -> bool:
    """Whether others may have to wait for the host: in a deal, or with a request to answer."""
    return bool(table.live_round) or any(not one.is_declined for one in table.sheet.requests)


def stand_in(table: Table) -> Member | None:
    """Who could act for the host. Never a stranger, who could then hand out everyone's seats."""
    online = table.online
    regulars = (one for one in table.sheet.members if one.is_regular and not one.is_program)
    return next((member for member in regulars if member.id in online), None)


def can_answer(table: Table) -> bool:
    """Whether a request would reach the host, or soon somebody who stands in."""
    return table.sheet.host in table.online or stand_in(table) is not None


def lend(table: Table) -> Table:
    if not (member := stand_in(table)):
        return table
    return table.with_sheet(host=member.id, absent_host=table.sheet.absent_host or table.sheet.host)


def welcome_back(table: Table) -> Table:
    absent = table.sheet.absent_host
    return give(table, absent) if absent and absent in table.online else table


def give(table: Table, player: str) -> Table:
    return table.with_sheet(host=player, absent_host=None)


def hand_on(table: Table, player: str) -> Table:
    """A stand-in hands on no more than they have."""
    if not (member := table.member(player)) or member.is_program:
        raise Refused(TableRefusal.NO_SUCH_PERSON)
    if table.sheet.absent_host in (None, player):
        return give(table, player)
    return table.with_sheet(host=player)


def after_leaving(table: Table, gone: Member) -> Table:
    """A host who gives up their place is followed by whoever has been here longest.

    Those who are connected come first.
    """
    sheet, online = table.sheet, table.online
    if gone.id == sheet.absent_host:
        return table.with_sheet(absent_host=None)
    if gone.id != sheet.host:
        return table
    if sheet.absent_host:
        return give(table, sheet.absent_host)
    people = (member for member in sheet.members if not member.is_program)
    if heir := min(people, key=lambda member: member.id not in online, default=None):
        return give(table, heir.id)
    return table.with_sheet(host=None, locked=False, admitted=(), paused=False)
