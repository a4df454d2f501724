"""Deals that are kept for replay and review. Each is the text of a record that has only it."""

import hashlib
import re
from typing import NamedTuple

from nlk.api.problems import RequestRefusal
from nlk.compat import TypedDict
from nlk.record import Record, parse_record, to_text
from nlk.record.files import parse_deal
from nlk.record.link import from_link, is_link
from nlk.rules import NlkError, Position

# In bytes. Of a bigger record only the wanted deal is replayed, as all of them would take seconds.
_CHECKED_WHOLE = 200_000


class Uploaded(TypedDict):
    """The id under which a deal is now kept. ``deals`` says how many its record holds."""

    replay: str
    deals: int


class Upload(NamedTuple):
    """One deal of someone's record, ready to be kept.

    Its ``name`` comes from its ``text``, so a second upload stores nothing and finds its review.
    """

    name: str
    text: str
    deals_in_record: int


def read_upload(data: bytes, number: str = "1") -> Upload:
    """The deal with this number, from a record in either format or from a link's fragment."""
    index = int(number) - 1 if re.fullmatch("[1-9][0-9]{0,5}", number) else -1
    if len(data) > _CHECKED_WHOLE and not is_link(data):
        record, deals = parse_deal(data, max(index, 0))
        kept_at = 0
    else:
        record = from_link(data.decode(errors="replace")) if is_link(data) else parse_record(data)
        deals, kept_at = len(record.match.deals), index
    if not 0 <= index < deals:
        raise NlkError(RequestRefusal.NO_DEAL_IN_RECORD)
    text = to_text(record.one_deal(kept_at))
    return Upload(hashlib.sha256(text.encode()).hexdigest()[:24], text, deals)


def start_of_play_on(record: Record, step: int, seat: int) -> tuple[Position, int, tuple[str, ...]]:
    """A kept deal's position after ``step`` moves, the player's seat, and each hand's name."""
    [deal] = record.match.deals
    return deal.rewind(step).position, seat, record.names
