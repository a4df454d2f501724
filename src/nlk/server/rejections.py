"""Why the server says no, whatever a table would say. The codes are stable, and are translated."""

from nlk.rules.codes import Code
from nlk.server import limits
from nlk.server.storage import Damaged, StorageError
from nlk.table.refusals import Refused


class Rejection(Code):
    TOO_BIG = "too_big", "this is too big: the limit is {limit} bytes"
    TOO_FAST = "too_fast", "too many requests; wait a moment"
    TOO_SLOW = "too_slow", f"{limits.MAX_UNSENT} messages were not read in time; connect again"
    SERVER_FULL = "server_full", "the server is full; try again later"
    NOT_SAVED = "not_saved", "the server cannot save just now; send it again later"
    DAMAGED = "damaged", "what the server has stored of this is damaged; tell whoever runs it"
    TOO_MANY_WATCHERS = "too_many_watchers", f"a table has at most {limits.MAX_WATCHERS} watchers"
    TOO_MANY_DEVICES = "too_many_devices", f"a seat is open in at most {limits.MAX_DEVICES} places"
    ENGINE_BUSY = "engine_busy", "the engine is starting or busy; try again in a moment"
    ENGINE_DOWN = "engine_down", "the server's engine is not working; tell whoever runs it"
    REVIEW_FAILED = "review_failed", "the review failed; try again"


def refusal_for(error: StorageError) -> Refused:
    """What a client is told when storage fails. The cause is for the log alone."""
    return Refused(Rejection.DAMAGED if isinstance(error, Damaged) else Rejection.NOT_SAVED)
