"""Telling a comment from a label: people write ``#2`` and ``#Béla`` for both.

A ``#`` with a space after it always begins a comment. One that touches a word does too, unless
what it would hide reads like the record itself. Then the line is refused.
"""

import re

from nlk.record.codes import Text
from nlk.record.punctuation import CARD, MOVE_WORD
from nlk.record.seats import Seats
from nlk.rules import NlkError
from nlk.rules.errors import quote

# A # straight before a move, a card or a tag is how a line is commented out.
_LABEL = re.compile(rf"#(?!{MOVE_WORD}\b|(?:moves|deck|talon|table|drawn|hand|stack|result)\b)\w")
_TOKEN = re.compile(
    rf"(?P<move>draw\W*{CARD}|give\W*(?:to )?(?=\w)|(?:{MOVE_WORD}|concedes|loses)\b)"
    r'|(?P<seat>[0-9]+(?:st|nd|rd|th)?|seat\b)|\w+(?:"\w+)?'
)
_MOVE, _LABEL_WORD, _PROSE = "m", "l", "p"
_OPENS_WITH_MOVES = re.compile(f"{_PROSE}?{_LABEL_WORD}*(?:{_MOVE}{_LABEL_WORD}*){{2}}")
_ENOUGH_TO_TELL = 300


def ambiguous(comment: str) -> NlkError:
    return NlkError(Text.HASH_NUMBER, text=quote(comment))


def check_hides_no_moves(comment: str, seats: Seats) -> None:
    """Refuse tidy text, from its ``#`` on, that opens with moves or cards or is mostly those."""
    if _LABEL.match(comment):
        kinds = _kinds_of_words(comment[:_ENOUGH_TO_TELL].partition("# ")[0], seats)
        is_mostly_record = _MOVE in kinds and 2 * kinds.count(_PROSE) < len(kinds)
        if is_mostly_record or _OPENS_WITH_MOVES.match(kinds):
            raise ambiguous(comment)


def check_hides_no_seats(comment: str, seats: Seats) -> None:
    """The same where numbers or names are expected."""
    if _LABEL.match(comment):
        kinds = _kinds_of_words(comment[:_ENOUGH_TO_TELL].partition("# ")[0], seats)
        if 2 * kinds.count(_PROSE) < len(kinds):
            raise ambiguous(comment)


def _kinds_of_words(words: str, seats: Seats) -> str:
    """A letter for each move, each number or name, and each other word."""
    kinds, at = "", 0
    while token := _TOKEN.search(words, at):
        name_end = None if token["move"] else seats.end_of_name(words, token.start())
        if name_end and name_end >= token.end():
            kinds, at = kinds + _LABEL_WORD, name_end
        else:
            kinds += _MOVE if token["move"] else _LABEL_WORD if token["seat"] else _PROSE
            at = token.end()
    return kinds
