"""The punctuation of typed records in many languages, brought down to a few ASCII marks."""

import re
import unicodedata
from bisect import bisect_left

from nlk.record.typed import plain

# Within a family, any mark closes a quotation that any other has opened: „Bot”, „Bot“, »Bot«.
APOSTROPHES = "'‘’‚‛`´＇"
QUOTE_FAMILIES = ('"“”„‟＂〝〞〟″', "«»", "‹›", "「」｢｣", "『』", "《》", "〈〉", APOSTROPHES)
CARD = r"(?:(?:10|[2-9tjqka])[cdhs]|[cdhs](?:10|[2-9tjqka]))(?![^\W_])"
MOVE_WORD = rf"(?:draw|give|keep|take|{CARD})"
ELLIPSIS = r"\.(?: ?\.)++"

_LIKE = {
    '"': "".join(QUOTE_FAMILIES),
    "-": "‐‑‒–—―−ー─〜~～",
    ">": "→⇒➔➜➡⟶▶►▸➤",
    "*": "•◦‣⁃∙·・･●○■□▪▫◆◇★☆※✓✔",
    ",": "、､",
    ".": "。｡\u20e3",  # The last is the key around an emoji's digit.
    "[": "【〔〖",
    "]": "】〕〗",
}
_TO_ASCII = {ord(mark): like for like, marks in _LIKE.items() for mark in marks}
_CIRCLED_NUMBER = re.compile(r"[①-⑳⓵-⓾❶-➓㊀-㊉Ⅰ-Ⅻⅰ-ⅻ](?![cdhsCDHS]\b|[♠-♧]\B)")
_RAISED_DOTS = re.compile(r"[・･·]{3,}|⋯")

_LONG_LINE = 2000

_BULLETS = r"[-*+>|=_ ]*+"
_NUMBER_END = r"(?:\.[0-9]+\b)*+(?:st|nd|rd|th|er|e|°|o|手目)?"
_LIST_MARK = re.compile(
    rf"""{_BULLETS}(?:
        (?:move|round|step|trick|turn)[ ]?(?P<named>[0-9]{{1,6}})[ ]?:  # Turn 1:
      | (?:n[or°]\.?[ ]?)?\(?(?P<clear>[0-9]{{1,6}}){_NUMBER_END}[ ]?(?:\.*\)|\.+|:)  # 1. (1) 1:
      | \(?(?:[a-z]|[ivxl]{{2,7}})(?:\.?\)|\.)  # a) iv.
      | \(?[一二三四五六七八九十]{{1,3}}[).,\ ]
      | (?:n[or°]\.?[ ]?)?(?P<bare>[0-9]{{1,6}}){_NUMBER_END}(?:[ ]?[-/,|]|[ ])  # 1 - 1/ 1 №1
    )?{_BULLETS}""",
    re.VERBOSE,
)


def tidy(text: str) -> str:
    """:func:`plain` text, with single spaces, and one form of each kind of punctuation."""
    if text.isascii():  # As nearly every line is.
        return " ".join(text.translate(_TO_ASCII).lower().split())
    text = _CIRCLED_NUMBER.sub(lambda sign: f"{unicodedata.numeric(sign[0]):.0f}.", text)
    return " ".join(plain(_RAISED_DOTS.sub("...", text).translate(_TO_ASCII)).split())


def uncommented(text: str) -> str:
    return text.partition("#")[0].partition("＃")[0]


def comment_of(words: str) -> str:
    """Tidy text from its ``#`` on."""
    return words[len(uncommented(words)) :]


def typed_length(line: str, tidy_length: int) -> int:
    """How much of a line gives so much of its tidy text."""
    return bisect_left(range(len(line)), tidy_length, key=lambda n: len(tidy(line[:n])))


def as_typed(part: str, line: str) -> str:
    """A part of a line's tidy text in the line's own spelling, to be quoted in a message."""
    words = tidy(line) if len(line) < _LONG_LINE else ""
    found = re.search(rf"(?<!\w){re.escape(part)}(?!\w)", words) if part and words else None
    if not found:
        return part
    return line[typed_length(line, found.start() + 1) - 1 : typed_length(line, found.end())]


def list_mark(words: str, last_number: int = 0) -> tuple[int, int | None]:
    """Where a tidy line goes on after its bullet or list number, and that number if it has one.

    In ``7 8h`` and ``7-8h`` the 7 may be a card that shares its suit. It counts as a list number
    only if it follows ``last_number``. In ``7 h`` it never does.
    """
    mark = _LIST_MARK.match(words)
    assert mark
    digits = mark["named"] or mark["clear"] or mark["bare"]
    number = int(digits) if digits else None
    if number in range(2, 11):
        rest = words[mark.end() :]
        shares_suit = mark["bare"] and re.match(CARD, rest) and number != last_number + 1
        if shares_suit or re.match(r"[cdhs]\b(?! ?:)", rest):
            return 0, None
    return mark.end(), number
