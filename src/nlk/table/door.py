"""Who may come in: bans, the lock, and the requests that wait for the host's answer."""

from nlk.table import names, results
from nlk.table.codes import hash_key, id_for, is_screen
from nlk.table.people import Member, Request, RequestKind
from nlk.table.refusals import Refused, TableRefusal
from nlk.table.state import Table

# A request outlives its connection, since a phone drops that as soon as its owner opens a chat.
REQUEST_SECONDS = 3600
_REQUESTS_KEPT = 12
_ADMITTED_KEPT = 100


def check_key(table: Table, key: str) -> None:
    """Refuse a key that was banned, or whose seat has moved to another."""
    if key in table.sheet.removed:
        raise Refused(TableRefusal.REMOVED)
    if table.person_with_key(key):
        return
    # By the id too, which a first key must not get back however many have followed it.
    if any(key in person.old_keys or id_for(key) in person.ids for person in table.people):
        raise Refused(TableRefusal.REPLACED)


def may_watch(table: Table, key: str) -> bool:
    sheet = table.sheet
    return not sheet.locked or key in sheet.admitted or bool(table.member_with_key(key))


def admit(table: Table, key: str) -> None:
    """Refuse someone who may not even watch."""
    check_key(table, key)
    if not may_watch(table, key):
        raise Refused(TableRefusal.LOCKED)


def lock(table: Table, on: bool) -> Table:
    """Those who are watching when it is locked may come back to watch."""
    if on == table.sheet.locked:
        return table
    watching = [key for presence in table.sheet.present for key in presence.watcher_keys]
    return table.with_sheet(locked=on, admitted=tuple(watching) if on else ())


def let_watch(table: Table, key: str) -> Table:
    if may_watch(table, key):
        return table
    return table.with_sheet(admitted=(*table.sheet.admitted, key)[-_ADMITTED_KEPT:])


def banned_keys(table: Table) -> dict[str, str]:
    """The banned keys by their owners' ids."""
    owners = ((table.person_with_key(key), key) for key in table.sheet.removed)
    return {owner.id if owner else id_for(key): key for owner, key in owners}


def claimable(table: Table) -> list[Member]:
    banned = banned_keys(table)
    return [person for person in table.people if not person.is_program and person.id not in banned]


def person_named(table: Table, typed: str) -> Member | None:
    """Whom someone may mean by this name. The closest match comes first."""
    name, people = names.clean(typed), claimable(table)
    tests = (str.__eq__, names.look_alike, names.read_alike)
    return next((one for test in tests for one in people if test(one.name, name)), None)


def claim(table: Table, key: str, player: str | None, name: str | None) -> Table:
    """Ask to be a person of the group, who is given by id or by name."""
    person = table.person(player) if name is None else person_named(table, name)
    if not person or person not in claimable(table):
        raise Refused(TableRefusal.NO_SUCH_PERSON)
    if person == table.member_with_key(key):
        return table
    return _ask(table, key, "claim", person.id, person.name)


def knock(table: Table, key: str, name: str | None) -> Table:
    """Ask to sit down under this name or, with none, to watch."""
    if name is not None and not is_screen(key):
        is_seated = table.member_with_key(key)
        return table if is_seated else _ask(table, key, "sit", None, names.clean(name))
    if may_watch(table, key):
        return table
    return _ask(table, key, "screen" if is_screen(key) else "watch", None, "")


def withdraw(table: Table, key: str) -> Table:
    return table.with_sheet(requests=tuple(one for one in table.sheet.requests if one.key != key))


def request_of(table: Table, key: str) -> Request | None:
    return next((request for request in table.sheet.requests if request.key == key), None)


def drop_old_requests(table: Table) -> Table:
    oldest = results.now() - REQUEST_SECONDS
    return table.with_sheet(requests=tuple(r for r in table.sheet.requests if r.asked > oldest))


def _ask(table: Table, key: str, kind: RequestKind, player: str | None, name: str) -> Table:
    check_key(table, key)
    # The id stands for all that is asked, so the host's tap cannot land on a changed request.
    request_id = id_for(hash_key(f"{key} {kind} {player} {name}"))
    standing = request_of(table, key)
    if standing and standing.id == request_id and not standing.is_declined:
        return table
    request = Request(request_id, key, kind, player, name, results.now())
    others = withdraw(table, key).sheet.requests
    return table.with_sheet(requests=(*others, request)[-_REQUESTS_KEPT:])
