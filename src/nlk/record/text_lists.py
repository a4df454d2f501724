"""The lists of the text format: cards, numbers and seats, each of which may run over many lines.

The readers take tidy text. A word that they do not know is passed on as a card, to be refused
later with its deal and tag, so nothing but punctuation and list numbers is ever passed over.
"""

import re
from abc import ABC, abstractmethod
from typing import Any

from nlk.record.codes import Text
from nlk.record.comments import check_hides_no_moves, check_hides_no_seats
from nlk.record.document import UNKNOWN_REST
from nlk.record.punctuation import CARD, ELLIPSIS, comment_of, list_mark, uncommented
from nlk.record.seats import Seats
from nlk.record.text_values import read_number
from nlk.record.typed import card_notation
from nlk.rules import NlkError
from nlk.rules.errors import quote

_WORD = re.compile(r"[^\s,;]+")
_CARD_WORD = re.compile(
    rf"(?P<rest>\?|{ELLIPSIS}|(?:etc|stb|usw)\b)|(?:(?<![\w-])[0-9]{{1,2}}[.)](?= ?{CARD}))"
    r'|(?P<card>[^-\s,;.*/|>+"?()\[\]{}]+)'
)
_TWO_JOINED = re.compile(rf"(?<![\w-])(?<!- )({CARD}) ?-+ ?({CARD})(?! ?-)")


class TypedList(ABC):
    """Collects ``items``, line by line."""

    def __init__(self, seats: Seats) -> None:
        self.items: list[Any] = []
        self._seats = seats
        self._last_number = 0

    @abstractmethod
    def read(self, words: str, has_tag: bool) -> None:
        """Take in a line with its comment. If it ``has_tag``, these are the words after that."""

    def _after_mark(self, words: str) -> int:
        start, number = list_mark(words, self._last_number)
        self._last_number = self._last_number if number is None else number
        return start


class Cards(TypedList):
    """An ellipsis stands for cards that are not known, as ``?`` does."""

    def read(self, words: str, has_tag: bool) -> None:
        check_hides_no_moves(comment_of(words), self._seats)
        words = uncommented(words if has_tag else words[self._after_mark(words) :])
        for pair in _TWO_JOINED.finditer(words):
            if card_notation(pair[1])[1] == card_notation(pair[2])[1]:
                raise NlkError(Text.CARD_RANGE, text=quote(pair[0]))
        for word in _CARD_WORD.finditer(words):
            if word["card"]:
                self.items.append(word["card"])
            elif word["rest"] and self.items[-1:] != [UNKNOWN_REST]:
                self.items.append(UNKNOWN_REST)


class Numbers(TypedList):
    """Neither dashes nor list numbers are passed over here, as they could change the meaning."""

    def read(self, words: str, has_tag: bool) -> None:
        check_hides_no_seats(comment_of(words), self._seats)
        self.items += map(read_number, _WORD.findall(uncommented(words).rstrip(". ")))


class SeatList(TypedList):
    """Each is a number or a name."""

    def read(self, words: str, has_tag: bool) -> None:
        at = 0
        while word := _WORD.search(words, at):
            if found := self._seats.at(words, word.start()):
                self.items.append(found[0])
                at = found[1]
            elif not uncommented(words[word.start() :]).strip(". "):
                check_hides_no_seats(comment_of(words[word.start() :]), self._seats)
                return
            else:
                raise self._seats.unknown(word[0])
