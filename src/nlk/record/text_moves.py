"""The moves of the text format, read from tidy text.

A word that is not understood is passed on as a move, to be refused later with its deal and number.
"""

import re
from collections.abc import Iterator

from nlk.record.codes import Text
from nlk.record.comments import check_hides_no_moves
from nlk.record.punctuation import CARD, ELLIPSIS, MOVE_WORD, as_typed
from nlk.record.seats import Seats
from nlk.record.text_lists import TypedList
from nlk.rules import NlkError

# The moves that nlk writes, which need no second look.
_PLAIN_MOVE = rf"(?:draw:{CARD}|draw(?= (?:keep|give))|give:[0-8]|keep|take|{CARD}|\[[0-8]\])"
_PLAIN_LINE = re.compile(rf"{_PLAIN_MOVE}(?: {_PLAIN_MOVE})*+")
_GAP = re.compile(rf"(?:(?!{ELLIPSIS})[-\s,;.*/|>+=!])++")
_DOTS = re.compile(ELLIPSIS)
_WORD = re.compile(r"[^\s,;]*")
_MOVE_NUMBER = re.compile(r"\(?[0-9]{1,4}(?:\)|\.+)(?= ?[^\s#])")
# Between `give` or `draw` and its object. The dash of `give -1` is a minus, and not one of these.
_LINK = r"(?: ?(?:=>?|-*>) ?|-+ ?| -+ |[ :]*)"
_GIVE = re.compile(rf"give{_LINK}")
_DRAW = re.compile(
    rf'draw(?:{_LINK}"?(?P<card>{CARD}|[0-9]+[a-z]\b)| ?\((?P<bracketed>{CARD})\)'
    r"| ?: ?(?P<other>[^\s,;\[#]+))"
)
_WHOLE_MOVE = re.compile(rf"(?:draw|keep|take)(?![\w:])|{CARD}(?!:)")
_BRACKET_ENDS = {"[": re.compile(r"\.? ?\]:?"), "(": re.compile(r"\.? ?\):?")}
# Without brackets or a colon, a name is the mover's only if a move follows it.
_BARE_END = re.compile(rf" ?:|(?=\W*{MOVE_WORD})")
_NOT_A_MOVE = rf"(?!{MOVE_WORD}\b)[^\W\d]\w{{0,40}}+"
# Somebody who is not at the table, named as the mover.
STRANGER = re.compile(rf"({_NOT_A_MOVE}(?: {_NOT_A_MOVE}){{0,3}}) ?:(?=\W*{MOVE_WORD}\b)")


class Moves(TypedList):
    """A seat before a move, as ``[1]``, ``[Béla]`` or ``Béla:``, is kept with it to be checked."""

    def __init__(self, seats: Seats) -> None:
        super().__init__(seats)
        self._mover: int | None = None
        self._trails_off = False
        self._stray_word: str | None = None

    def read(self, words: str, has_tag: bool) -> None:
        if self._stray_word is not None:
            return  # The deal is refused at that word, so the rest is not worth reading.
        reader = self._plain_moves if _PLAIN_LINE.fullmatch(words) else self._moves
        for move in reader(words):
            if self._trails_off:
                raise NlkError(Text.MOVES_LEFT_OUT)
            self.items.append(move if self._mover is None else {"seat": self._mover, "move": move})
            self._mover = None

    def respell_stray_word(self, line: str) -> None:
        """If the line that was just read ended in one, let the refusal quote it as it was typed."""
        if self._stray_word:
            word, last = as_typed(self._stray_word, line), self.items[-1]
            self.items[-1] = last | {"move": word} if isinstance(last, dict) else word

    def _plain_moves(self, words: str) -> Iterator[str]:
        for word in words.split():
            if word[0] == "[":
                self._mover = int(word[1])
            else:
                yield word

    def _moves(self, words: str) -> Iterator[str]:
        # A player may be called "2 Fast" or "A", but `2.` and `a)` number the line all the same.
        is_name = self._seats.has_name_at(words, 0) and not re.match(r"\w+ ?[.):]", words)
        at = 0 if is_name else self._after_mark(words)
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
            elif words[at] == '"':
                at += 1
            elif stranger := STRANGER.match(words, at):
                raise self._seats.unknown(stranger[1])
            else:
                self._stray_word = _word_at(words, at)
                yield self._stray_word
                return
        check_hides_no_moves(words[at:], self._seats)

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
            start += len("to ")
            found = self._seats.at(words, start)
        if found:
            return f"give:{found[0]}", found[1]
        if give[0] != "give" and (given := _word_at(words, start)):
            raise self._seats.unknown(given)
        return None

    def _note_mover(self, words: str, at: int) -> int | None:
        """Where the seat that stands at ``at`` ends, if one does."""
        if bracket_end := _BRACKET_ENDS.get(words[at]):
            inside = at + 1 + words.startswith(" ", at + 1)
            if end := self._take_mover(self._seats.at(words, inside), bracket_end, words):
                return end
            if words[at] == "[" and not self._seats.has_name_at(words, at):
                raise self._seats.unknown(words[inside:].partition("]")[0].strip())
        # A bare number is not a seat here, as it may number the line.
        find = self._seats.at if words.startswith("seat", at) else self._seats.named_at
        return self._take_mover(find(words, at), _BARE_END, words)

    def _take_mover(
        self, found: tuple[int, int] | None, ending: re.Pattern[str], words: str
    ) -> int | None:
        if not (found and (end := ending.match(words, found[1]))):
            return None
        self._mover = found[0]
        return end.end()


def _word_at(words: str, at: int) -> str:
    word = _WORD.match(words, at)
    return word[0] if word else ""
