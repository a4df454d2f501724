"""The lists of the text format: cards, moves and numbers, each of which may run over many lines.

The readers take tidy text. A word that they do not know is passed on as a card or a move, to be
refused later with its deal and its number, so nothing but punctuation is ever passed over.
"""

import re
from collections.abc import Iterator
from typing import Any

from nlk.record.codes import Text
from nlk.record.document import UNKNOWN_REST
from nlk.record.punctuation import CARD, MOVE_WORD, list_mark, uncommented
from nlk.record.seats import Seats
from nlk.record.text_values import read_number
from nlk.record.typed import card_notation
from nlk.rules import NlkError
from nlk.rules.errors import quote

_ELLIPSIS = r"\.(?: ?\.)++"
_CARD_WORD = re.compile(
    rf"(?P<rest>\?|{_ELLIPSIS}|(?:etc|stb|usw)\b)|(?:(?<![\w-])[0-9]{{1,2}}[.)](?= ?{CARD}))"
    r'|(?P<card>[^-\s,;.*/|>+"?()\[\]{}]+)'
)
_TWO_JOINED = re.compile(rf"(?<![\w-])(?<!- )({CARD}) ?-+ ?({CARD})(?! ?-)")

# The moves that nlk writes, which need no second look.
_PLAIN_MOVE = rf"(?:draw:{CARD}|draw(?= (?:keep|give))|give:[0-8]|keep|take|{CARD}|\[[0-8]\])"
_PLAIN_LINE = re.compile(rf"{_PLAIN_MOVE}(?: {_PLAIN_MOVE})*+")
_GAP = re.compile(rf"(?:(?!{_ELLIPSIS})[-\s,;.*/|>+=!])++")
_DOTS = re.compile(_ELLIPSIS)
_MOVE_WORD = re.compile(r'[^-\s,;.*/|>=!"\[#]+|.')
_MOVE_NUMBER = re.compile(r"\(?[0-9]{1,4}(?:\)|\.+)(?= ?[^\s#])")
# Between `give` or `draw` and its object. The dash of `give -1` is a minus, and not one of these.
_LINK = r"(?: ?(?:=>?|-*>) ?|-+ ?| -+ |[ :]*)"
_GIVE = re.compile(rf"give{_LINK}")
_DRAW = re.compile(
    rf'draw(?:{_LINK}"?(?P<card>{CARD}|[0-9]+[a-z]\b)| ?\((?P<bracketed>{CARD})\)'
    r"| ?: ?(?P<other>[^\s,;\[#]+))"
)
_WHOLE_MOVE = re.compile(rf"(?:draw|keep|take)(?![\w:])|{CARD}(?!:)")
_MOVER_END = re.compile(r" ?:?")
# A line of moves that is numbered `#1`, and would be lost as a comment.
_HASH_NUMBER = re.compile(rf"#[0-9]+\b(?:\W*+(?:\w+\]|give\W*\w+|{MOVE_WORD}\b))++\W*")


class TypedList:
    """Collects ``items``, line by line."""

    def __init__(self, seats: Seats) -> None:
        self.items: list[Any] = []
        self._seats = seats
        self._last_number = 0

    def read(self, words: str, has_tag: bool) -> None:
        """Take in a line with its comment. If it ``has_tag``, these are the words after that."""
        raise NotImplementedError

    def _after_mark(self, words: str) -> int:
        start, number = list_mark(words, self._last_number)
        self._last_number = self._last_number if number is None else number
        return start


class Cards(TypedList):
    """An ellipsis stands for cards that are not known, as ``?`` does."""

    def read(self, words: str, has_tag: bool) -> None:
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
        self.items += map(read_number, re.findall(r"[^\s,;]+", uncommented(words).rstrip(". ")))


class SeatList(TypedList):
    def read(self, words: str, has_tag: bool) -> None:
        at = 0
        while word := re.compile(r"[^\s,;]+").search(words, at):
            if found := self._seats.at(words, word.start()):
                self.items.append(found[0])
                at = found[1]
            elif not uncommented(words[word.start() :]).strip(". "):
                return
            else:
                raise self._seats.unknown(word[0])


class Moves(TypedList):
    """A seat before a move, as ``[1]``, ``[Béla]`` or ``Béla:``, is kept with it to be checked."""

    def __init__(self, seats: Seats) -> None:
        super().__init__(seats)
        self._mover: int | None = None
        self._trails_off = False
        self._has_stray_word = False

    def read(self, words: str, has_tag: bool) -> None:
        if self._has_stray_word:
            return  # The deal is refused at that word, so the rest is not worth reading.
        for move in (
            self._plain_moves(words) if _PLAIN_LINE.fullmatch(words) else self._moves(words)
        ):
            if self._trails_off:
                raise NlkError(Text.MOVES_LEFT_OUT)
            self.items.append(move if self._mover is None else {"seat": self._mover, "move": move})
            self._mover = None

    def _plain_moves(self, words: str) -> Iterator[str]:
        for word in words.split():
            if word[0] == "[":
                self._mover = int(word[1])
            else:
                yield word

    def _moves(self, words: str) -> Iterator[str]:
        is_name = self._seats.has_name_at(words, 0) and not re.match(r"\w+ ?[.):]|\w+$", words)
        at = 0 if is_name else self._after_mark(words)
        if _HASH_NUMBER.fullmatch(words):
            raise NlkError(Text.HASH_NUMBER, text=quote(words))
        while at < len(words) and words[at] != "#":
            if gap := _GAP.match(words, at) or _MOVE_NUMBER.match(words, at):
                at = gap.end()
            elif dots := _DOTS.match(words, at):
                self._trails_off, at = True, dots.end()
            elif found := self._move_at(words, at):
                move, at = found
                yield move
            elif end := self._note_mover(words, at):
                at = end
            elif word := _MOVE_WORD.match(words, at):
                at = word.end()
                if word[0] != '"':
                    self._has_stray_word = True
                    yield word[0]
                    return

    def _move_at(self, words: str, at: int) -> tuple[str, int] | None:
        if draw := _DRAW.match(words, at):
            return f"draw:{draw[draw.lastindex or 0]}", draw.end()
        if whole := _WHOLE_MOVE.match(words, at):
            return whole[0], whole.end()
        if not (give := _GIVE.match(words, at)):
            return None
        start = give.end()
        found = self._seats.at(words, start)
        if not found and words.startswith("to ", start):
            found = self._seats.at(words, start := start + 3)
        if found:
            return f"give:{found[0]}", found[1]
        given = re.compile(r"[^\s,;.#]*").match(words, start)
        if given and given[0] and give[0] != "give":
            raise self._seats.unknown(given[0])
        return None

    def _note_mover(self, words: str, at: int) -> int | None:
        """Where the seat that stands at ``at`` ends, if one does."""
        if closer := {"[": "]", "(": ")"}.get(words[at]):
            found = self._seats.at(words, at + 1 + words.startswith(" ", at + 1))
            end = found and re.compile(rf"\.? ?\{closer}:?").match(words, found[1])
            if not end and closer == "]" and not self._seats.has_name_at(words, at):
                raise self._seats.unknown(words[at + 1 :].partition("]")[0].strip())
        if not closer or not end:
            is_seat = words.startswith("seat", at)
            found = (self._seats.at if is_seat else self._seats.named_at)(words, at)
            end = found and _MOVER_END.match(words, found[1])
        if not (found and end):
            return None
        self._mover = found[0]
        return end.end()


LISTS = {"cards": Cards, "moves": Moves, "numbers": Numbers, "seats": SeatList}
