"""The values of the text format that are one word or phrase. The readers take tidy text."""

import re
from typing import Any

from nlk.record.codes import Text
from nlk.record.comments import ambiguous
from nlk.record.punctuation import comment_of, uncommented
from nlk.record.seats import Seats
from nlk.rules import NlkError, Suit
from nlk.rules.errors import quote

_END = r"[ .,;!]*(?:#.*)?"
_HASH_AND_SEAT = re.compile(r"#(?:[0-9]|\w.{0,50}(?:concede[sd]|loses|lost)\b)")
_VERDICT = re.compile(rf'[ ,:-]*(?:(?P<concedes>concede[sd])|loses|lost)"?{_END}')


def read_value(kind: str, words: str, seats: Seats) -> Any:
    """What a tag of this kind says. ``words`` may end with a comment."""
    # With no value before it, `#2` may well be the value. A name may begin with a # too.
    is_hidden = _bare(words) in ("", "seat") and not seats.has_name_at(words, 0)
    if is_hidden and _HASH_AND_SEAT.match(comment := comment_of(words)):
        raise ambiguous(comment)
    if kind == "seat":
        return read_seat(words, seats)
    if kind == "result":
        return _result(words, seats)
    word = _bare(words)
    if kind == "number":
        return read_number(word)
    if kind == "yes":
        if word not in ("yes", "no"):
            raise NlkError(Text.NO_YES_OR_NO, text=quote(word))
        return word == "yes"
    if kind == "suit" and word.upper() in Suit.__members__:
        return str(Suit[word.upper()])
    return word


def read_number(word: str) -> int:
    if not (match := re.fullmatch(r"(?:seat ?)?([0-9]{1,6})", word)):
        raise NlkError(Text.NO_NUMBER, text=quote(word))
    return int(match[1])


def read_seat(words: str, seats: Seats) -> int:
    for text in (words, _bare(words).strip("[]() ")):
        found = seats.at(text, 0)
        if found and re.fullmatch(_END, text[found[1] :]):
            return found[0]
    raise seats.unknown(_bare(words) or words)


def _bare(words: str) -> str:
    """Without its comment, its quotation marks and the punctuation that ends a sentence."""
    return uncommented(words).rstrip(' .,;!"').lstrip(' "')


def _result(words: str, seats: Seats) -> dict[str, Any] | None:
    for text in (words, _bare(words)):
        found = seats.at(text, 0)
        if found and (verdict := _VERDICT.fullmatch(text, found[1])):
            return {"loser": found[0]} | ({"ending": "conceded"} if verdict["concedes"] else {})
    bare = _bare(words)
    if bare in ("", "*", "-", "unfinished"):
        return None
    if bare in ("draw", "drawn"):
        return {"loser": None}
    who, _, verb = bare.rpartition(" ")
    if who and _VERDICT.fullmatch(verb):
        raise seats.unknown(who)
    raise NlkError(Text.NO_RESULT, text=quote(bare))
