"""Names, events and dates in the text format, bare or in the quotation marks of any language."""

import json
import re
from contextlib import suppress

from nlk.record.codes import Text
from nlk.record.punctuation import APOSTROPHES, QUOTE_FAMILIES, uncommented
from nlk.rules import NlkError
from nlk.rules.errors import quote

_MARKS = "".join(QUOTE_FAMILIES)
# What a keyboard without the real marks makes of them.
_IMITATIONS = re.compile(r"(?:,,|''|``)(.*?)(?:''|[\"”“])|<<(.*?)>>|>>(.*?)<<")
_END_MARKS = ".,;、。，；．"
_NOTHING_MORE = re.compile(rf"[\s{_END_MARKS}]*(?:[#＃].*)?")
# Any words may be a name, so only the spaces around a # can show that it begins a comment.
_HASH_IN_NAME = re.compile(
    r"""[^#＃]*+(?:
        [#＃]++\S                       # Team #Red, Bot #3 Jr, Anna#home
      | (?<=\S)[#＃]++(?:$|\s++\d)      # Team#, Player# 2
      | (?<=\b[A-Za-z])[#＃]            # C# fan
    )""",
    re.VERBOSE,
)
# The mark that seemed to close the quotation may be an apostrophe: ‘The boys’ #3’.
_CLOSED_AFTER_HASH = re.compile(rf"\s*[#＃](?!\s)[^{_MARKS}]+[{_MARKS}]{_NOTHING_MORE.pattern}")
_BRACKETS = ("()（）", "[]［］", "{}", "【】", "〔〕", "<>", "״")


def read_label(raw: str, by_nlk: bool) -> tuple[str, bool]:
    """The text after a tag, and whether it was quoted.

    Args:
        raw: The rest of the line, with any comment.
        by_nlk: The file was written by nlk, which leaves a name such as ``„Fox”`` bare. There,
            such marks are part of the name unless they hold a ``#``.
    """
    text = raw.strip()
    unhidden = re.sub(r"^[\s\u200b\u2060\ufeff]+", "", text)
    if text.startswith('"'):
        with suppress(json.JSONDecodeError):
            label, end = json.JSONDecoder().raw_decode(text)
            if _NOTHING_MORE.fullmatch(text, end):
                return str(label), True
    label, rest = _quotation(unhidden)
    is_needed = label is not None and (text.startswith('"') or uncommented(label) != label)
    if label is not None and _CLOSED_AFTER_HASH.fullmatch(rest):
        raise NlkError(Text.HASH_IN_NAME, text=quote(text))
    if label is not None and _NOTHING_MORE.fullmatch(rest) and (is_needed or not by_nlk):
        return label, True
    if is_needed:
        raise NlkError(Text.AFTER_QUOTE)
    is_opened = text[:1] in set(_MARKS) - set(APOSTROPHES)
    if label is None and is_opened and (not by_nlk or '"' in text or uncommented(text) != text):
        raise NlkError(Text.OPEN_QUOTE)
    if _HASH_IN_NAME.match(text) or _quotes_a_hash(text):
        raise NlkError(Text.HASH_IN_NAME, text=quote(text))
    return uncommented(text).strip(), False


def without_list_punctuation(names: dict[int, str]) -> dict[int, str]:
    """``Anna,`` ``Béla,`` ``Csilla.``: a mark after every name belongs to none. Initials do."""
    ending = re.compile(rf".*(?:[^\W\d_]{{3}}\.|[^.][{_END_MARKS[1:]}]|[^\0-\u024f]\.)")
    marked = [seat for seat, name in names.items() if ending.fullmatch(name)]
    if len(marked) < 2 or not set(names) - {max(names)} <= set(marked):
        return names
    return names | {seat: names[seat][:-1].rstrip() for seat in marked}


def _quotation(text: str) -> tuple[str | None, str]:
    """What the marks at the start of a text enclose, if they are closed, and what follows."""
    if imitation := _IMITATIONS.match(text):
        inside = imitation[imitation.lastindex or 0]
        if uncommented(inside) != inside or text[0] not in "<>":  # A nickname may be <<Ace>>.
            return inside.strip(), text[imitation.end() :]
    family = next((marks for marks in QUOTE_FAMILIES if text and text[0] in marks), None)
    if family is None:
        return None, text
    not_in_a_word = r"(?!\w)" if family == APOSTROPHES else ""
    closing = re.compile(f"[{family}]{not_in_a_word}").search(text, 1)
    if not closing:
        return None, text
    return text[1 : closing.start()].strip(), text[closing.end() :]


def _quotes_a_hash(text: str) -> bool:
    """Whether the comment would begin inside quotes or brackets, as in ``The “Cup #3” final``."""
    before = uncommented(text)
    return any(
        sum(map(before.count, family)) % 2 and sum(map(text[len(before) :].count, family)) % 2
        for family in (*QUOTE_FAMILIES, *_BRACKETS)
        if family != APOSTROPHES
    )
