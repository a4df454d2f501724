"""Why the server says no, whatever a table would say. The codes are stable, and are translated."""

from nlk.rules.codes import Code
from nlk.server import limits


class Rejection(Code):
    TOO_BIG = "too_big", "this is too big: the limit is {limit} bytes"
    TOO_FAST = "too_fast", "too many requests; wait a moment"
    SERVER_FULL = "server_full", "the server is full; try again later"
    NOT_SAVED = "not_saved", "the server cannot save just now; send it again later"
    TOO_MANY_WATCHERS = "too_many_watchers", f"a table has at most {limits.MAX_WATCHERS} watchers"
    TOO_MANY_DEVICES = "too_many_devices", f"a seat is open in at most {limits.MAX_DEVICES} places"
    ENGINE_BUSY = "engine_busy", "the engine is starting or busy; try again in a moment"
    REVIEW_FAILED = "review_failed", "the review failed; try again"
