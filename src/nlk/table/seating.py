"""People come and go: sitting down, leaving, and who sits where in the next deal."""

from collections.abc import Callable
from dataclasses import replace

from nlk.rules.cards import MAX_PLAYERS
from nlk.table import door, evenings, hosting, names, results, tally
from nlk.table.codes import id_for
from nlk.table.people import Member
from nlk.table.refusals import Refused, TableRefusal
from nlk.table.rounds import Seat
from nlk.table.state import Presence, Table

_REMOVED_KEPT = 100


def sit(table: Table, key: str, name: str, unless_known: bool = False) -> Table:
    """Take a place for the next deal, or change one's name. Only the key says who someone is."""
    door.check_key(table, key)
    if table.sheet.locked and not table.member_with_key(key):
        raise Refused(TableRefusal.LOCKED)
    is_stranger = not table.person_with_key(key)
    if unless_known and is_stranger and (namesake := door.person_named(table, name)):
        raise Refused(TableRefusal.NAME_KNOWN, player=namesake.id, name=namesake.name)
    return let_sit(table, key, name)


def let_sit(table: Table, key: str, name: str) -> Table:
    """The same with the host's leave, and so whether or not the table is locked."""
    known = table.person_with_key(key)
    person = replace(known or Member(id_for(key), key, ""), key=key)
    person = _named(table, person, _free_name(table, person, names.clean(name)))
    table = give_place(table, person)
    table = table.with_person(person, name=person.name, kept_face=person.kept_face)
    return tally.credit(table, person)


def give_place(table: Table, person: Member) -> Table:
    """Make a member of a newcomer or of someone who had left, whose request is then answered."""
    sheet = table.sheet
    if table.member(person.id):
        return table
    if len(sheet.members) == MAX_PLAYERS:
        raise Refused(TableRefusal.TABLE_FULL)
    return door.withdraw(table, person.key).with_sheet(
        members=(*sheet.members, person),
        former=tuple(other for other in sheet.former if other.id != person.id),
        host=sheet.host or person.id,
    )


def invite(table: Table, key: str, name: str) -> Table:
    """Give a program a place, locked table or not."""
    if table.member_with_key(key):
        return table
    door.check_key(table, key)
    seated = let_sit(table, key, name)
    return seated.with_person(seated.sheet.members[-1], is_program=True)


def leave(table: Table, member: Member) -> Table:
    """Give up a place. A bot finishes their deal, and their results wait for them."""
    sheet = table.sheet
    is_remembered = member.has_played or member.old_keys or member.key in sheet.removed
    gone = [replace(member, is_covered=False, sits_out_until=0)] if is_remembered else []
    members = tuple(other for other in sheet.members if other.id != member.id)
    table = table.with_sheet(members=members, former=(*sheet.former, *gone))
    return hosting.after_leaving(table, member)


def remove(table: Table, member: Member) -> Table:
    """Send someone away, and lock the table: without accounts, nothing else stops their return."""
    removed = (*table.sheet.removed, member.key)[-_REMOVED_KEPT:]
    table = door.withdraw(table, member.key).with_sheet(removed=removed)
    return door.lock(leave(table, member), True)


def unban(table: Table, player: str) -> Table:
    """Undo a removal. They get their place back if there is room, and the lock stays."""
    if not (key := door.banned_keys(table).get(player)):
        return table
    table = table.with_sheet(removed=tuple(other for other in table.sheet.removed if other != key))
    if (person := table.person(player)) and len(table.sheet.members) < MAX_PLAYERS:
        return give_place(table, replace(person, key=key))
    return table


def sit_out(table: Table, member: Member, on: bool) -> Table:
    """It lasts for this evening at most."""
    until = results.now() + evenings.IDLE_SECONDS if on else 0
    return table if on == member.sits_out else table.with_person(member, sits_out_until=until)


def cover(table: Table, member: Member) -> Table:
    """A bot makes their moves from now on."""
    return table.with_person(member, is_covered=True)


def uncover(table: Table, member: Member) -> Table:
    return table.with_person(member, is_covered=False) if member.is_covered else table


def attend(table: Table, ours: Presence, is_alive: Callable[[str], bool]) -> Table:
    """Note who is connected to this process, forget those that have died, and mind the time."""
    present = {p.process: p for p in table.sheet.present if is_alive(p.process)}
    present[ours.process] = ours
    table = table.with_sheet(present=tuple(p for p in present.values() if p.members or p.watchers))
    if (current := table.live_round) and current.unseen_seats:
        away = (at for at in current.unseen_seats if current.seats[at].player not in table.online)
        table = table.with_round(unseen_seats=tuple(away))
    for member in table.sheet.members:
        if member.sits_out and member.sits_out_until <= results.now():
            table = sit_out(table, member, False)
    return evenings.lapse(door.drop_old_requests(hosting.welcome_back(table)))


def next_seats(table: Table) -> tuple[Seat, ...]:
    """Everyone who is here and does not sit out; then the bots.

    A program that the host has just invited may still be starting, so its first seat is held.
    """
    sheet = table.sheet
    here = table.at_hand | {m.id for m in sheet.members if m.is_program and not m.has_played}
    people = [member for member in sheet.members if member.id in here and not member.sits_out]
    taken = [person.name for person in table.people]
    bots = names.names_for_bots(sheet.settings.seats - len(people), taken)
    return (
        *(Seat(member.id, member.name) for member in people),
        *(Seat(name, name, sheet.settings.level) for name in bots),
    )


def _named(table: Table, person: Member, name: str) -> Member:
    """A face outlasts a change of name, and so does not go to whoever takes the old name."""
    if person.name:
        return person if name == person.name else replace(person, name=name, kept_face=person.face)
    is_taken = any(other.face == name for other in table.people)
    return replace(person, name=name, kept_face=person.id if is_taken else "")


def _free_name(table: Table, person: Member, name: str) -> str:
    """Unlike that of anyone in the group, or of a bot that has played here."""
    if name == person.name and table.member(person.id):
        return name
    seats = table.round.seats if table.sheet.round else ()
    others = [other.name for other in table.people if other.id != person.id]
    bots = [row.name for row in table.sheet.tally if not table.person(row.player)]
    bots += [seat.name for seat in seats if seat.bot]
    return names.numbered_if_taken(name, others + bots)
