"""Why the server says no. The codes are stable, and the client translates them."""

from enum import StrEnum

from nlk.rules.errors import Translatable
from nlk.server import limits


class Why(StrEnum):
    BAD_MESSAGE = "bad_message"
    BAD_INPUT = "bad_input"
    TOO_BIG = "too_big"
    TOO_FAST = "too_fast"
    NO_TABLE = "no_table"
    NO_DEAL = "no_deal"
    SERVER_FULL = "server_full"
    NOT_SAVED = "not_saved"
    LOCKED = "locked"
    REMOVED = "removed"
    DELETED = "deleted"
    TABLE_FULL = "table_full"
    TOO_MANY_WATCHERS = "too_many_watchers"
    TOO_MANY_DEVICES = "too_many_devices"
    BAD_NAME = "bad_name"
    NOT_HOST = "not_host"
    NOT_SEATED = "not_seated"
    NOT_YOUR_TURN = "not_your_turn"
    STALE = "stale"
    PAUSED = "paused"
    TOO_SOON = "too_soon"
    NO_HINTS = "no_hints"
    NO_PUZZLE = "no_puzzle"
    ENGINE_BUSY = "engine_busy"
    REVIEW_FAILED = "review_failed"


_WORDS = {
    Why.BAD_MESSAGE: "the message cannot be read: {reason}",
    Why.BAD_INPUT: "{reason}",
    Why.TOO_BIG: "this is too big: the limit is {limit} bytes",
    Why.TOO_FAST: "too many requests; wait a moment",
    Why.NO_TABLE: "there is no table with this code",
    Why.NO_DEAL: "there is no deal with this link",
    Why.SERVER_FULL: "the server is full; try again later",
    Why.NOT_SAVED: "the server cannot save just now; send it again later",
    Why.LOCKED: "the host has locked this table",
    Why.REMOVED: "the host has removed you from this table",
    Why.DELETED: "the host has deleted this table",
    Why.TABLE_FULL: "all nine seats are taken",
    Why.TOO_MANY_WATCHERS: f"a table has at most {limits.MAX_WATCHERS} watchers",
    Why.TOO_MANY_DEVICES: f"a seat is open in at most {limits.MAX_DEVICES} places",
    Why.BAD_NAME: f"a name has at most {limits.MAX_NAME} characters, all of them printable",
    Why.NOT_HOST: "only the host can do that",
    Why.NOT_SEATED: "you have no seat in this deal",
    Why.NOT_YOUR_TURN: "it is not your turn",
    Why.STALE: "the table has moved on",
    Why.PAUSED: "the table is paused",
    Why.TOO_SOON: "give them a little longer",
    Why.NO_HINTS: "hints are off at this table",
    Why.NO_PUZZLE: "there is no puzzle with this link",
    Why.ENGINE_BUSY: "the engine is starting or busy; try again in a moment",
    Why.REVIEW_FAILED: "the review failed; try again",
}


class Refused(Translatable):
    words = _WORDS
