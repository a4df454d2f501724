"""A table's state. It is immutable, so a change that cannot be saved is simply dropped."""

import hashlib
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from pydantic import Field

from nlk.record import Record, Seal, position_from_json
from nlk.record.seal import deck_hash
from nlk.rules import Card, Deal, HouseRules, Match, cut
from nlk.rules.cards import MAX_PLAYERS, MIN_PLAYERS

# No letters or digits that look alike, and no vowels, so that a code never spells a word.
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"
CODE_LENGTH = 6

Level = Literal["beginner", "casual", "skilled", "expert"]
Pace = Literal["slow", "normal", "fast", "instant"]


@dataclass(frozen=True, slots=True)
class Settings:
    """``seats`` is the least that are dealt: bots fill up to it, and more people add to it."""

    seats: Annotated[int, Field(ge=MIN_PLAYERS, le=MAX_PLAYERS)] = MIN_PLAYERS
    level: Level = "casual"
    trick: Literal["table", "played"] = "table"
    take: Literal["bottom", "lowest"] = "bottom"
    pace: Pace = "normal"
    timer: Annotated[int, Field(ge=0, le=600)] = 0  # Seconds a turn, or 0 for none.
    open_hands: bool = False
    hints: bool = False


@dataclass(frozen=True, slots=True)
class Member:
    """Someone with a place at the table. ``id`` is public; ``key`` is the hash of their secret."""

    id: str
    key: str
    name: str
    covered: bool = False
    program: bool = False


@dataclass(frozen=True, slots=True)
class Seat:
    """``player`` is a member's id or, where ``bot`` names a level, the bot's name."""

    player: str
    name: str
    bot: Level | None = None


@dataclass(frozen=True, slots=True)
class Round:
    """All of a deal but its moves. ``deck`` is as shuffled; ``cut`` is ``None`` until it is cut."""

    number: int
    replay: str
    date: str
    seats: tuple[Seat, ...]
    dealer: int
    rules: HouseRules
    open_hands: bool
    deck: str
    salt: str
    cut: int | None = None
    covered: tuple[int, ...] = ()  # The seats for which a covering bot has moved.
    conceded: int | None = None
    abandoned: bool = False
    # Where play goes on from an earlier deal's position, this is it, and the deck is its talon.
    position: dict[str, Any] | None = None

    @property
    def cards(self) -> list[Card]:
        return [Card.parse(card) for card in self.deck.split()]

    @property
    def hash(self) -> str:
        return deck_hash(self.salt, self.cards)

    @property
    def cutter(self) -> int:
        return (self.dealer - 1) % len(self.seats)

    def deal(self, moves: Iterable[str] = (), so_far: Deal | None = None) -> Deal | None:
        """The deal after these moves, which go on from ``so_far`` if that is given."""
        if self.cut is None:
            return None
        if so_far:
            deal = so_far
        elif self.position:
            deal = Deal.from_position(position_from_json(self.position), self.cards)
        else:
            deck = cut(self.cards, self.cut)
            deal = Deal.from_deck(len(self.seats), deck, dealer=self.dealer, rules=self.rules)
        for move in moves:
            deal = deal.play(move)
        return deal if self.conceded is None or deal.result else deal.concede(self.conceded)

    def record(self, deal: Deal) -> Record:
        assert self.cut is not None
        return Record(
            names=tuple(seat.name for seat in self.seats),
            match=Match(len(self.seats), self.rules).add(deal),
            bots={index: seat.bot for index, seat in enumerate(self.seats) if seat.bot},
            seals={} if self.position else {0: Seal(self.hash, self.salt, self.cut)},
            date=self.date,
        )


@dataclass(frozen=True, slots=True)
class Score:
    """A line of the tally. ``covered`` counts the losses in which a bot had covered the seat."""

    player: str
    name: str
    deals: int = 0
    losses: int = 0
    covered: int = 0


@dataclass(frozen=True, slots=True)
class PastDeal:
    number: int
    replay: str
    loser: str | None


@dataclass(frozen=True, slots=True)
class Presence:
    """Who is connected to one server process."""

    process: str
    members: tuple[str, ...]
    watchers: int


@dataclass(frozen=True, slots=True)
class Sheet:
    """All that is stored of a table, besides the moves. A new field needs a default."""

    settings: Settings
    members: tuple[Member, ...] = ()
    host: str | None = None
    locked: bool = False
    paused: bool = False
    removed: tuple[str, ...] = ()
    present: tuple[Presence, ...] = ()
    round: Round | None = None
    tally: tuple[Score, ...] = ()
    draws: int = 0
    past: tuple[PastDeal, ...] = ()


@dataclass(frozen=True, slots=True)
class Table:
    code: str
    sheet: Sheet
    deal: Deal | None = field(default=None, repr=False)
    version: int = 0

    def noting(self, **changes: Any) -> "Table":
        """The table with these changes to its sheet, or itself if they change nothing."""
        sheet = replace(self.sheet, **changes)
        return self if sheet == self.sheet else replace(self, sheet=sheet)

    @property
    def live_round(self) -> Round | None:
        """The round, from its shuffle until it ends."""
        current = self.sheet.round
        return None if not current or current.abandoned or self.is_over else current

    @property
    def is_over(self) -> bool:
        return bool(self.deal and self.deal.result)

    @property
    def place(self) -> tuple[int, int]:
        """The deal's number and the moves made in it: what a move says that it answers."""
        current = self.sheet.round
        return current.number if current else 0, len(self.deal.view.steps) if self.deal else 0

    @property
    def online(self) -> set[str]:
        return {member for presence in self.sheet.present for member in presence.members}

    @property
    def hints_allowed(self) -> bool:
        """Always for one person among bots. Among people, only if the host says so."""
        seats = self.sheet.round.seats if self.sheet.round else ()
        return self.sheet.settings.hints or sum(not seat.bot for seat in seats) == 1

    def member(self, member_id: str | None) -> Member | None:
        return next((member for member in self.sheet.members if member.id == member_id), None)

    def holder_of(self, key: str) -> Member | None:
        return next((member for member in self.sheet.members if member.key == key), None)

    def seat_of(self, member: Member | None) -> int | None:
        seats = self.sheet.round.seats if self.sheet.round and member else ()
        return next(
            (n for n, seat in enumerate(seats) if member and seat.player == member.id), None
        )

    def played_by_bot(self, seat: int) -> bool:
        """A bot's own seat, a covered one, or one whose player has left."""
        assert self.sheet.round
        member = self.member(self.sheet.round.seats[seat].player)
        return member is None or member.covered


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def hashed(secret: str) -> str:
    """Only this is stored, so that a copy of the database opens no seat."""
    return hashlib.sha256(secret.encode()).hexdigest()[:32]
