"""Why a table says no. The codes are stable, and the catalogue of texts translates them."""

from nlk.rules import NlkError
from nlk.rules.codes import Code

MAX_NAME = 20
MAX_TABLE_NAME = 40


class Refused(NlkError):
    """A request that was not carried out, and changed nothing. Its ``code`` says why."""


class TableRefusal(Code):
    BAD_MESSAGE = "bad_message", "the message cannot be read: {reason}"
    LOCKED = "locked", "the host has locked this table"
    REMOVED = "removed", "the host has removed you from this table"
    TABLE_FULL = "table_full", "all nine seats are taken"
    BAD_NAME = "bad_name", f"a name has at most {MAX_NAME} characters, all of them printable"
    NOT_HOST = "not_host", "only the host can do that"
    NOT_SEATED = "not_seated", "you have no seat in this deal"
    NOT_YOUR_TURN = "not_your_turn", "it is not your turn"
    STALE = "stale", "the table has moved on"
    PAUSED = "paused", "the table is paused"
    TOO_SOON = "too_soon", "give them a little longer"
    NO_HINTS = "no_hints", "hints are off at this table"
    NOT_AMONG_BOTS = "not_among_bots", "that is only for one player among bots"
    NOTHING_TO_UNDO = "nothing_to_undo", "there is no choice of yours to take back"
    NOT_PROVED = "not_proved", "the solver has not proved this ending"
    REPLACED = "replaced", "your seat has moved to another device"
    NO_SUCH_PERSON = "no_such_person", "nobody of that name has played at this table"
    NAME_KNOWN = "name_known", "there is already a {name} at this table"
    BOTH_PLAYING = "both_playing", "both are in this deal; try again when it has ended"
    NOBODY_TO_DEAL = "nobody_to_deal", "everyone is away or sitting out"
    BAD_TABLE_NAME = (
        "bad_table_name",
        f"a table's name has at most {MAX_TABLE_NAME} characters, all of them printable",
    )
