"""What kind of line a line of the text format is: the first, a deal's heading, or a tag."""

import re
from collections.abc import Collection
from typing import NamedTuple

from nlk.record.punctuation import list_mark, tidy, uncommented
from nlk.record.seats import Seats

_FIRST_LINE = re.compile(r"nlk record ([0-9]{1,6})")
_LOOSE_FIRST_LINE = re.compile(r'"?nlk[ -]record[ ,:-]+(?:v|version )?([0-9]{1,6})[-=*_.,;:" ]*')
_DEAL_LINE = re.compile(r"deal[ :]{0,2}[0-9]{0,6}[-=*_.,;: ]*")
_LINE_NUMBER = re.compile(r"\s*\d+(?:[.):|．]|\s|$)")
_TAG_NAME = re.compile(r"[a-z]+")
_COLON = re.compile(r"\.? ?:(?:[-:=]++>?(?![0-9])|:)?")  # Also `::` and `:-`, but not a minus.
# What people put in its place. A dash that touches only the value may be a minus.
_NO_COLON = re.compile(r" ?(?:=>?|-*>)| ?-+(?= |$)|(?<=[0-9])-(?![0-9])|[.;](?= |$)")
_FREE_TEXT = ("event", "date")


class TagLine(NamedTuple):
    """A tag's ``key`` in its table, its ``seat`` if it takes one, and its ``end`` in the line."""

    key: str
    seat: int | None
    end: int
    has_colon: bool


def find_first_line(lines: list[str], loosely: bool = False) -> int | None:
    """The index of ``NLK record 1``. Whatever stands above it is a title.

    Args:
        loosely: Allow punctuation and a list number, which a title might have too.
    """
    for index, line in enumerate(lines):
        if not 0 < len(line) < 200:
            continue
        if record_version(line) if loosely else _FIRST_LINE.fullmatch(tidy(uncommented(line))):
            return index
    return None


def record_version(line: str) -> int | None:
    words = tidy(uncommented(line))
    first = _LOOSE_FIRST_LINE.fullmatch(words, list_mark(words)[0])
    return int(first[1]) if first else None


def unnumbered(lines: list[str]) -> list[str]:
    """Where even the first line has a number, as in a listing, take every line's number off."""
    if not _LINE_NUMBER.match(lines[0]):
        return lines
    return [
        line[number.end() :] if (number := _LINE_NUMBER.match(line)) else line for line in lines
    ]


def is_deal_line(words: str) -> bool:
    return bool(_DEAL_LINE.fullmatch(uncommented(words)))


def match_tag(words: str, start: int, keys: Collection[str], seats: Seats) -> TagLine | None:
    """The tag that stands at ``start`` in a tidy line, if it is one of these."""
    first_word = _TAG_NAME.match(words, start)
    if not first_word:
        return None
    for key in sorted((key for key in keys if key.startswith(first_word[0])), reverse=True):
        name = key.removesuffix(" #")
        if words[start : start + len(name)].replace("_", " ") != name:
            continue
        seat, end = None, start + len(name)
        if name != key:
            if not (found := seats.at(words, end + words.startswith(" ", end))):
                continue
            seat, end = found
        if mark := _COLON.match(words, end) or _NO_COLON.match(words, end):
            return TagLine(key, seat, mark.end(), has_colon=":" in mark[0])
        # A mere space will do, unless the words may be a longer tag, as in `Date of game: …`.
        rest = uncommented(words[end:])
        is_value = rest.startswith(" ") and rest.strip() and ":" not in rest
        if (is_value and key not in _FREE_TEXT) or (key == "moves" and rest[:1] in ("", " ")):
            return TagLine(key, seat, end, has_colon=False)
    return None
