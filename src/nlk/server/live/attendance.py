"""Who is connected to a room, and whether there is space for one more."""

from collections.abc import Collection

from nlk.server import limits
from nlk.server.live.outbox import Outbox
from nlk.server.rejections import Rejection
from nlk.table import door
from nlk.table.codes import is_screen
from nlk.table.refusals import Refused
from nlk.table.state import Presence, Table


def presence(process: str, table: Table, outboxes: Collection[Outbox]) -> Presence:
    """Those who wait at the door are not counted."""
    keys = [outbox.key for outbox in outboxes if outbox.is_let_in(table)]
    members = {key: member.id for key in keys if (member := table.member_with_key(key))}
    watchers = [key for key in keys if key not in members]
    return Presence(
        process,
        members=tuple(sorted(members.values())),
        watchers=len(watchers),
        watcher_keys=tuple(sorted(set(watchers))),
        screens=sum(map(is_screen, watchers)),
    )


def check_entry(table: Table, outbox: Outbox, others: Collection[Outbox]) -> None:
    """Refuse someone who may not come in or wait at the door, or for whom there is no space."""
    if outbox.waits:
        door.check_key(table, outbox.key)
    else:
        door.admit(table, outbox.key)
    if table.member_with_key(outbox.key):
        if sum(other.key == outbox.key for other in others) >= limits.MAX_DEVICES:
            raise Refused(Rejection.TOO_MANY_DEVICES)
        return
    strangers_here = sum(not table.member_with_key(other.key) for other in others)
    if max(table.watchers, strangers_here) >= limits.MAX_WATCHERS:
        raise Refused(Rejection.TOO_MANY_WATCHERS)
