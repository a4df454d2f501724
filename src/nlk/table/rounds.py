"""A round: one deal at a table, with who sits where, the sealed deck, and all but its moves."""

from dataclasses import dataclass, field
from typing import Any

from nlk.record import Record, Seal, position_from_json
from nlk.record.seal import deck_hash
from nlk.rules import Card, Deal, HouseRules, Match, cut
from nlk.table.settings import Level


@dataclass(frozen=True, slots=True)
class Seat:
    """Who plays a seat. ``player`` is a member's id or, where ``bot`` names a level, its name."""

    player: str
    name: str
    bot: Level | None = None


@dataclass(frozen=True, slots=True)
class Handover:
    """From this step on a bot moves for the seat's person or, if it did so far, they do again."""

    seat: int
    step: int


@dataclass(frozen=True, slots=True)
class Round:
    """All that a table knows of its latest deal, apart from the moves."""

    number: int
    replay: str  # The id under which the finished deal is kept.
    date: str
    seats: tuple[Seat, ...]
    dealer: int
    rules: HouseRules
    open_hands: bool
    deck: str  # As it was shuffled and sealed, before the cut.
    salt: str
    cut: int | None = None  # How many cards were lifted, once that has happened.
    # The seats for which a bot has moved, as cover or when the turn timer ran out.
    covered_seats: tuple[int, ...] = field(default=(), metadata={"alias": "covered"})
    conceded: int | None = None
    abandoned: bool = False
    # Where play goes on from an earlier deal's position, this is it, and the deck is its talon.
    position: dict[str, Any] | None = None
    tracker: bool = False
    # Among bots: how often moves were taken back, and the steps at which the player last asked
    # to skip and to have the ending played out.
    undos: int = 0
    skipped_at: int | None = None
    played_out_at: int | None = None
    # Only the changes are noted, so that a bot's move does not rewrite the sheet.
    handovers: tuple[Handover, ...] = ()
    hinted_seats: tuple[int, ...] = ()
    # Their people went before the cut and have not been back. The deal does not count for them.
    unseen_seats: tuple[int, ...] = ()
    # The bots' moves that a server made with less search than their level has, or as ``greedy``.
    weakened_steps: tuple[int, ...] = ()
    replaced_steps: tuple[int, ...] = ()

    @property
    def cards(self) -> list[Card]:
        return [Card.parse(card) for card in self.deck.split()]

    @property
    def hash(self) -> str:
        return deck_hash(self.salt, self.cards)

    @property
    def cutter(self) -> int:
        """Rule 4: the seat on the dealer's left."""
        return (self.dealer - 1) % len(self.seats)

    @property
    def lone_seat(self) -> int | None:
        """The seat of the one player, if all the others are bots."""
        players = [index for index, seat in enumerate(self.seats) if not seat.bot]
        return players[0] if len(players) == 1 else None

    def start(self) -> Deal | None:
        """The deal before its first move, or ``None`` until the deck is cut."""
        if self.cut is None:
            return None
        if self.position:
            return Deal.from_position(position_from_json(self.position), self.cards)
        deck = cut(self.cards, self.cut)
        return Deal.from_deck(len(self.seats), deck, dealer=self.dealer, rules=self.rules)

    def is_handed_over(self, seat: int, step: int) -> bool:
        """Whether a move of this seat's at this step is a bot's, made for a person."""
        return sum(one.seat == seat and one.step <= step for one in self.handovers) % 2 == 1

    def bot_moves(self, deal: Deal) -> tuple[int, ...]:
        steps = enumerate(deal.view.steps) if self.handovers else ()
        return tuple(at for at, step in steps if self.is_handed_over(step.seat, at))

    def record(self, deal: Deal) -> Record:
        assert self.cut is not None
        return Record(
            names=tuple(seat.name for seat in self.seats),
            match=Match(len(self.seats), self.rules).add(deal),
            bots={index: seat.bot for index, seat in enumerate(self.seats) if seat.bot},
            seals={} if self.position else {0: Seal(self.hash, self.salt, self.cut)},
            date=self.date,
            undos={0: self.undos} if self.undos else {},
            bot_moves={0: self.bot_moves(deal)},
            hints={0: self.hinted_seats},
            weakened_moves={0: self.weakened_steps},
            replaced_moves={0: self.replaced_steps},
        )
