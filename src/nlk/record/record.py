"""A record: who played, and every deal of their match."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from nlk.record.seal import Seal
from nlk.rules import BadSetup, Deal, Match, NlkError
from nlk.rules.errors import quote

FORMAT_VERSION = 1

MAX_BYTES = 2_000_000
MAX_DEALS = 1_000
MAX_NAME = 40
MAX_TAG = 200

# These would break a line, steer a terminal or turn the rest of a line round.
_UNSAFE_KINDS = {"Cc", "Cs", "Zl", "Zp"}
_BIDI_CONTROLS = {*map(chr, range(0x202A, 0x202F)), *map(chr, range(0x2066, 0x206A))}


class RecordError(NlkError):
    """A record that cannot be read or saved. ``line`` counts from 1, if the fault has one."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason, line)
        self.reason = reason
        self.line = line

    def __str__(self) -> str:
        return f"line {self.line}: {self.reason}" if self.line else self.reason


def check_label(text: str, noun: str = "a name", limit: int = MAX_NAME) -> str:
    """Return the text if it is one short line that is safe to print."""
    if not text.strip():
        raise BadSetup(f"{noun} cannot be empty")
    if len(text) > limit:
        raise BadSetup(f"{noun} has at most {limit} characters: {quote(text)}")
    if any(unicodedata.category(c) in _UNSAFE_KINDS or c in _BIDI_CONTROLS for c in text):
        raise BadSetup(f"{noun} cannot hold control characters: {quote(text)}")
    return text


@dataclass(frozen=True, slots=True)
class Record:
    """A match with its players' names.

    ``bots`` maps a seat to the bot that played it, and ``seals`` a deal's index to its seal.
    """

    names: tuple[str, ...]
    match: Match
    bots: Mapping[int, str] = field(default_factory=dict)
    seals: Mapping[int, Seal] = field(default_factory=dict)
    event: str | None = None
    date: str | None = None

    def __post_init__(self) -> None:
        if len(self.names) != self.match.players:
            raise BadSetup(f"{self.match.players} players need {self.match.players} names")
        if not set(self.bots) <= set(range(self.match.players)):
            raise BadSetup("a bot sits in a seat that does not exist")
        for name in (*self.names, *self.bots.values()):
            check_label(name)
        for tag in (self.event, self.date):
            if tag is not None:
                check_label(tag, "an event or date", MAX_TAG)

    @staticmethod
    def of(deal: Deal, names: tuple[str, ...] | None = None) -> "Record":
        """The record of a single deal."""
        players, rules = deal.position.players, deal.position.rules
        names = names or tuple(f"Seat {seat}" for seat in range(players))
        return Record(names, Match(players, rules).add(deal))
