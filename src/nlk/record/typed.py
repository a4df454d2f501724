"""Cards and moves as people type them, brought into the protocol's notation."""

import re
import unicodedata
from functools import lru_cache

from nlk.rules import Move, parse_move
from nlk.rules.cards import CARDS

_SUIT_SIGNS = str.maketrans("♣♧♦♢♥♡❤♠♤", "ccddhhhss")
# Phones add a variation selector to suit signs, and copied text brings zero-width characters.
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\u200c\u200d\u2060\ufeff"))


def plain(text: str) -> str:
    """Lower case, with full-width characters and suit signs turned into ASCII."""
    return unicodedata.normalize("NFKC", text).translate(_INVISIBLE | _SUIT_SIGNS).lower().strip()


def card_notation(text: str) -> str:
    """``10h``, ``TH`` or ``♥10`` as ``Th``. What is not a card comes back unchanged."""
    letters = plain(text).replace(" ", "").replace("10", "t")
    if len(letters) == 2:
        for rank, suit in ((letters[0], letters[1]), (letters[1], letters[0])):
            if rank.upper() + suit in CARDS:
                return rank.upper() + suit
    return text


@lru_cache(maxsize=512)
def move_notation(text: str) -> str:
    """``Give 2`` as ``give:2``, and so on. What is not a move comes back unchanged."""
    words = plain(text)
    if words in ("draw", "keep", "take"):
        return words
    if match := re.fullmatch(r"give[\s:]*([0-9]{1,2})", words):
        return f"give:{int(match[1])}"
    if words.startswith("draw"):
        return "draw:" + card_notation(words.removeprefix("draw").lstrip(": "))
    return card_notation(text)


def typed_move(text: str) -> Move:
    return parse_move(move_notation(text))
