"""People come and go: joining, leaving, the host's role, and who sits where in the next deal."""

import unicodedata
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import Any

from nlk.record.record import check_label
from nlk.rules import BadSetup
from nlk.rules.cards import MAX_PLAYERS
from nlk.table.refusals import MAX_NAME, Refused, TableRefusal
from nlk.table.rounds import Seat
from nlk.table.state import Member, Presence, Table

# Fox, owl, bear, squirrel, otter, stork, lynx, badger and wolf.
BOT_NAMES = ("Róka", "Bagoly", "Medve", "Mókus", "Vidra", "Gólya", "Hiúz", "Borz", "Farkas")
_REMOVED_KEPT = 100


def admit(table: Table, key: str) -> None:
    """Refuse someone who may not even watch."""
    if key in table.sheet.removed:
        raise Refused(TableRefusal.REMOVED)
    if table.sheet.locked and not table.member_with_key(key):
        raise Refused(TableRefusal.LOCKED)


def sit(table: Table, key: str, name: str) -> Table:
    """Take a place for the next deal, or change one's name. Only the key says who someone is."""
    admit(table, key)
    sheet, member = table.sheet, table.member_with_key(key)
    name = _numbered_if_taken(
        _clean_name(name), [other.name for other in sheet.members if other != member]
    )
    if member:
        return _changed(table, member, name=name)
    if len(sheet.members) == MAX_PLAYERS:
        raise Refused(TableRefusal.TABLE_FULL)
    # From the key, so that someone who leaves and comes back has the same line in the tally.
    member = Member(key[:20], key, name)
    return table.with_sheet(members=(*sheet.members, member), host=sheet.host or member.id)


def invite(table: Table, key: str, name: str) -> Table:
    """Give a program a place, locked table or not."""
    if table.member_with_key(key):
        return table
    seated = sit(table.with_sheet(locked=False), key, name).with_sheet(locked=table.sheet.locked)
    return _changed(seated, seated.sheet.members[-1], is_program=True)


def leave(table: Table, member: Member) -> Table:
    """Give up a place. A bot finishes their deal."""
    table = table.with_sheet(members=tuple(m for m in table.sheet.members if m != member))
    return pass_host(table) if table.sheet.host == member.id else table


def remove(table: Table, member: Member) -> Table:
    """Send someone away, and lock the table: without accounts, nothing else stops their return."""
    removed = (*table.sheet.removed, member.key)[-_REMOVED_KEPT:]
    return leave(table, member).with_sheet(removed=removed, locked=True)


def pass_host(table: Table) -> Table:
    """Make the host whoever has been here longest, among those connected if there are any."""
    online = table.online
    people = (member for member in table.sheet.members if not member.is_program)
    heirs = sorted(people, key=lambda member: member.id not in online)
    if heirs:
        return table.with_sheet(host=heirs[0].id)
    return table.with_sheet(host=None, locked=False, paused=False)


def cover(table: Table, member: Member) -> Table:
    """A bot makes their moves from now on."""
    return _changed(table, member, is_covered=True)


def uncover(table: Table, member: Member) -> Table:
    return _changed(table, member, is_covered=False) if member.is_covered else table


def attend(table: Table, ours: Presence, is_alive: Callable[[str], bool]) -> Table:
    """Note who is connected to this process, and forget the processes that have died."""
    present = {p.process: p for p in table.sheet.present if is_alive(p.process)}
    present[ours.process] = ours
    return table.with_sheet(present=tuple(p for p in present.values() if p.members or p.watchers))


def next_seats(table: Table) -> tuple[Seat, ...]:
    """Everyone but those who dropped out of the last deal and are still away; then the bots."""
    online, settings = table.online, table.sheet.settings
    people = [m for m in table.sheet.members if m.id in online or not m.is_covered]
    taken = {member.name for member in people}
    bots = sorted(BOT_NAMES, key=lambda name: name in taken)[: max(settings.seats - len(people), 0)]
    return (
        *(Seat(member.id, member.name) for member in people),
        *(Seat(name, name, settings.level) for name in bots),
    )


def _changed(table: Table, member: Member, **changes: Any) -> Table:
    members = tuple(replace(m, **changes) if m == member else m for m in table.sheet.members)
    return table.with_sheet(members=members)


def _clean_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in name):
        raise Refused(TableRefusal.BAD_NAME)
    try:
        return check_label(name, limit=MAX_NAME)
    except BadSetup:
        raise Refused(TableRefusal.BAD_NAME) from None


def _numbered_if_taken(name: str, others: list[str]) -> str:
    taken = {other.casefold() for other in others}
    tries = (name if n == 1 else f"{name[: MAX_NAME - 2]} {n}" for n in count(1))
    return next(attempt for attempt in tries if attempt.casefold() not in taken)
