"""A record: who played, and every deal of their match."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from nlk.record.codes import Content, Place
from nlk.record.seal import Seal
from nlk.rules import BadSetup, Deal, Match, NlkError
from nlk.rules.errors import located, quote

T = TypeVar("T")

# The newest that can be read. Version 2 added a deal's marks: undos, hints and those of moves.
FORMAT_VERSION = 2
# The fields of a record that mark some of a deal's moves. The JSON format has the same names.
MOVE_MARKS = ("bot_moves", "weakened_moves", "replaced_moves")

MAX_BYTES = 2_000_000
MAX_DEALS = 1_000
MAX_NAME = 40
MAX_TAG = 200
MAX_UNDOS = 999_999

# These would break a line, steer a terminal or turn the rest of a line round.
_UNSAFE_KINDS = {"Cc", "Cs", "Zl", "Zp"}
_BIDI_CONTROLS = {*map(chr, range(0x202A, 0x202F)), *map(chr, range(0x2066, 0x206A))}


class RecordError(NlkError):
    """A record that cannot be read or saved.

    Args:
        reason: A message, a code, or the error that is the cause.
        line: The line of the fault, if it has one.
        **details: With a code, the values of its blanks.

    Attributes:
        reason: The English message, without the line.
        line: The line of the fault, counted from 1, or ``None``.

    Examples:
        >>> from nlk.record import parse_record
        >>> try:
        ...     parse_record("NLK record 1\\nSeat 0: Anna\\nSeat 0: Béla")
        ... except RecordError as error:
        ...     print(error, [reason["code"] for reason in error.reasons])
        line 3: Seat 0 is given twice ['at_line', 'tag_twice']
    """

    def __init__(self, reason: str | NlkError, line: int | None = None, **details: object) -> None:
        cause = NlkError(reason, **details)
        super().__init__(located(cause, Place.LINE, line=line) if line else cause)
        self.reason = str(cause)
        self.line = line
        self.args = (self.reason, line)

    def __str__(self) -> str:
        return f"line {self.line}: {self.reason}" if self.line else self.reason


def check_label(text: str, limit: int = MAX_NAME) -> str:
    """Return a name if it is one short line that is safe to print."""
    if not text.strip():
        raise BadSetup(Content.NAME_EMPTY)
    if len(text) > limit:
        raise BadSetup(Content.NAME_TOO_LONG, limit=limit, text=quote(text))
    if _is_unsafe(text):
        raise BadSetup(Content.NAME_UNSAFE, text=quote(text))
    return text


def check_tag(text: str, tag: str, noun: str) -> str:
    """The same for the event or the date, which the English message calls ``noun``."""
    if not text.strip():
        raise BadSetup(Content.TAG_EMPTY, tag=tag, english=noun)
    if len(text) > MAX_TAG:
        raise BadSetup(Content.TAG_TOO_LONG, tag=tag, english=noun, limit=MAX_TAG, text=quote(text))
    if _is_unsafe(text):
        raise BadSetup(Content.TAG_UNSAFE, tag=tag, english=noun, text=quote(text))
    return text


def _is_unsafe(text: str) -> bool:
    return any(unicodedata.category(c) in _UNSAFE_KINDS or c in _BIDI_CONTROLS for c in text)


def check_undos(count: int) -> int:
    """Return a number of undos if both formats can hold it."""
    if type(count) is not int or not 0 <= count <= MAX_UNDOS:
        raise BadSetup(Content.BAD_UNDOS, limit=MAX_UNDOS, text=quote(count))
    return count


@dataclass(frozen=True, slots=True)
class Record:
    """A match with its players' names: all that a saved game holds.

    Attributes:
        names: Each seat's name, of at most 40 characters.
        match: The deals, with every move.
        bots: The name of the bot that played a seat, by seat.
        seals: The proof of a fair deal, by the deal's index.
        event: What the occasion was, in at most 200 characters.
        date: When it was, in any form.
        undos: How often moves were taken back in a deal, by its index. Zeros are dropped.
        bot_moves: The steps, counted from 0, that a bot made for a person, by the deal's index.
            Those that the deal has not reached are dropped.
        hints: The seats that had hints or warnings from the coach, by the deal's index.
        weakened_moves: Like ``bot_moves``, the steps for which an overloaded server gave a bot less
            search than its level has.
        replaced_moves: The same for those that ``greedy`` made for a bot that could not.

    Raises:
        BadSetup: If the names do not match the seats, a text is empty, too long or holds control
            characters, or a bot or a mark belongs to no seat or deal.
    """

    names: tuple[str, ...]
    match: Match
    bots: Mapping[int, str] = field(default_factory=dict)
    seals: Mapping[int, Seal] = field(default_factory=dict)
    event: str | None = None
    date: str | None = None
    undos: Mapping[int, int] = field(default_factory=dict)
    bot_moves: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    hints: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    weakened_moves: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    replaced_moves: Mapping[int, tuple[int, ...]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if len(self.names) != self.match.players:
            raise BadSetup(Content.NAME_COUNT, players=self.match.players)
        if not set(self.bots) <= set(range(self.match.players)):
            raise BadSetup(Content.BOT_SEAT)
        for name in (*self.names, *self.bots.values()):
            check_label(name)
        for tag, text in (("event", self.event), ("date", self.date)):
            if text is not None:
                check_tag(text, tag, "an event or date")
        undos = {index: count for index, count in self.undos.items() if check_undos(count)}
        if not set(undos) <= set(range(len(self.match.deals))):
            raise BadSetup(Content.UNDOS_DEAL)
        object.__setattr__(self, "undos", undos)
        self._tidy_marks()

    def _tidy_marks(self) -> None:
        deals = self.match.deals
        if not set(self.hints).union(*move_marks(self).values()) <= set(range(len(deals))):
            raise BadSetup(Content.MARKS_DEAL)
        for seats in self.hints.values():
            for seat in set(seats) - set(range(self.match.players)):
                raise BadSetup(Content.DEALER_SEAT, seat=seat)
        for mark, by_deal in move_marks(self).items():
            made = {
                index: set(steps).intersection(range(len(deals[index].view.steps)))
                for index, steps in by_deal.items()
            }
            object.__setattr__(self, mark, _in_order(made))
        object.__setattr__(self, "hints", _in_order(self.hints))

    def one_deal(self, index: int) -> "Record":
        """The record of only this deal, with its seal and marks.

        Args:
            index: The deal's place in the match, from 0.
        """

        def own(by_deal: Mapping[int, T]) -> dict[int, T]:
            return {0: by_deal[index]} if index in by_deal else {}

        return replace(
            self,
            match=replace(self.match, deals=(self.match.deals[index],)),
            seals=own(self.seals),
            undos=own(self.undos),
            bot_moves=own(self.bot_moves),
            hints=own(self.hints),
            weakened_moves=own(self.weakened_moves),
            replaced_moves=own(self.replaced_moves),
        )

    @staticmethod
    def of(deal: Deal, names: tuple[str, ...] | None = None) -> "Record":
        """The record of a single deal, finished or not.

        Args:
            deal: The deal.
            names: Each seat's name. Without them, they are "Seat 0" and so on.

        Raises:
            BadSetup: If the names are not valid.
        """
        players, rules = deal.position.players, deal.position.rules
        names = names or tuple(f"Seat {seat}" for seat in range(players))
        return Record(names, Match(players, rules).add(deal))


def move_marks(record: Record) -> dict[str, Mapping[int, tuple[int, ...]]]:
    return {mark: getattr(record, mark) for mark in MOVE_MARKS}


def version_of(record: Record) -> int:
    """The oldest format that holds the record, so that as many releases as possible read it."""
    return 2 if record.undos or record.hints or any(move_marks(record).values()) else 1


def _in_order(marks: Mapping[int, Iterable[int]]) -> dict[int, tuple[int, ...]]:
    return {index: tuple(sorted(set(marked))) for index, marked in marks.items() if marked}
