"""One person, one seat, one row: moving a seat to another key, and merging a second row."""

from dataclasses import replace

from nlk.table import door, evenings, hosting, seating, tally
from nlk.table.people import Member
from nlk.table.refusals import Refused, TableRefusal
from nlk.table.state import Table

_OLD_KEYS_KEPT = 20


def answer(table: Table, request_id: str, agree: bool) -> Table:
    """The host's answer. A request that is no longer there needs none."""
    requests = table.sheet.requests
    if not (request := next((one for one in requests if one.id == request_id), None)):
        return table
    if not agree:
        declined = replace(request, is_declined=True)
        return table.with_sheet(requests=tuple(declined if r == request else r for r in requests))
    table = door.withdraw(table, request.key)
    if request.kind == "sit":
        return seating.let_sit(table, request.key, request.name)
    if request.kind == "claim":
        return hand_seat(table, _person(table, request.player), request.key)
    return door.let_watch(table, request.key)


def hand_seat(table: Table, person: Member, key: str) -> Table:
    """The holder of ``key`` is this person from now on, with any results that they had already."""
    if (double := table.person_with_key(key)) and double.id != person.id:
        table = _join(table, double, person)
    table = _with_key(table, _person(table, person.id), key)
    table = seating.give_place(table, _person(table, person.id))
    return table.with_person(person, is_covered=False)


def recover(table: Table, player: str, key: str) -> Table:
    """Whoever runs the server has vouched for this key: it gets the seat, and the host's role."""
    door.check_key(table, key)
    person = _person(table, player)
    # They may have asked for their seat before, and agreeing to that would now take it from them.
    table = table.with_sheet(requests=tuple(r for r in table.sheet.requests if r.player != player))
    return hosting.give(hand_seat(table, person, key), person.id)


def change_key(table: Table, key: str, new_key: str) -> Table:
    """Move one's own seat to a fresh key, which signs out every device that has the old one."""
    owner = table.member_with_key(new_key)
    if owner and (key == new_key or key in owner.old_keys):
        return table
    door.check_key(table, key)
    door.check_key(table, new_key)
    if not (member := table.member_with_key(key)):
        raise Refused(TableRefusal.NOT_SEATED)
    if table.person_with_key(new_key):
        raise Refused(TableRefusal.BAD_MESSAGE, reason="new_key: this key is in use")
    return _with_key(door.withdraw(table, new_key), member, new_key)


def merge(table: Table, player: str, into: str) -> Table:
    """Make one person of two, under the name of ``into``.

    One key goes on working: the host's own, else the one in use, else that of the second row,
    which is the newer as a rule.
    """
    double, person = _person(table, player), _person(table, into)
    if double == person:
        return table

    def in_use(one: Member) -> tuple[bool, bool, bool]:
        return one.id == table.sheet.host, one.id in table.online, bool(table.member(one.id))

    key = max(double, person, key=in_use).key or person.key
    table = _join(table, double, person)
    return _with_key(table, _person(table, into), key)


def _person(table: Table, player: str | None) -> Member:
    if not (person := table.person(player)) or person not in door.claimable(table):
        raise Refused(TableRefusal.NO_SUCH_PERSON)
    return person


def _with_key(table: Table, person: Member, key: str) -> Table:
    old_keys = tuple(old for old in (*person.old_keys, person.key) if old not in ("", key))
    for old_key in old_keys:
        table = door.withdraw(table, old_key)
    return table.with_person(person, key=key, old_keys=old_keys[-_OLD_KEYS_KEPT:])


def _join(table: Table, double: Member, person: Member) -> Table:
    """The person gets the double's results, and their place and role if they had those."""
    if table.is_playing(double) and table.is_playing(person):
        raise Refused(TableRefusal.BOTH_PLAYING)
    joined = replace(
        person,
        has_played=person.has_played or double.has_played,
        is_regular=person.is_regular or double.is_regular,
        old_keys=(*person.old_keys, *double.old_keys, double.key),
        old_ids=(*person.old_ids, *double.ids),
    )

    def moved(player: str | None) -> str | None:
        return person.id if player == double.id else player

    def as_one(people: tuple[Member, ...]) -> tuple[Member, ...]:
        return tuple(dict.fromkeys(joined if one in (double, person) else one for one in people))

    sheet = table.sheet
    members, host, absent_host = as_one(sheet.members), moved(sheet.host), moved(sheet.absent_host)
    table = table.with_sheet(
        members=members,
        former=tuple(one for one in as_one(sheet.former) if one not in members),
        host=host,
        absent_host=None if absent_host == host else absent_host,
    )
    return evenings.end_at_target(tally.credit(table, joined))
