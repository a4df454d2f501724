"""Phase 1: the players collect the talon into their stacks (rules 6 to 10)."""

from dataclasses import dataclass
from itertools import chain

from nlk.rules.cards import ACE, Card, check_cards, full_deck, lowest_rank
from nlk.rules.codes import Flaw, Refusal, Setup
from nlk.rules.errors import BadSetup, IllegalMove, Impossible
from nlk.rules.house_rules import DEFAULT_RULES, HouseRules
from nlk.rules.moves import DRAW, KEEP, Draw, Give, Keep, Move
from nlk.rules.picture import Row, as_html, as_text, seat_rows
from nlk.rules.shedding import Shedding

Stacks = tuple[tuple[Card, ...], ...]


def fits(card: Card, top: Card, players: int) -> bool:
    """Rule 6: exactly one rank higher, and the deck's lowest rank follows the ace."""
    return card.rank == (lowest_rank(players) if top.rank == ACE else top.rank + 1)


@dataclass(frozen=True, slots=True)
class Collecting:
    """A position of phase 1, in which the players draw the talon onto their stacks.

    It holds no secret: the talon is whatever is not shown, in no order.

    Attributes:
        stacks: Each seat's stack, bottom card first.
        turn: The seat to move.
        drawn: The card that this seat has drawn, and must now keep or give.
        must_draw: Whether this seat has just given a drawn card, and so must draw again.
        rules: The house rules.

    Examples:
        >>> stacks = tuple((Card.parse(card),) for card in ("9h", "8c", "Qs", "Ad"))
        >>> print(Collecting(stacks, turn=0))
        ▶ Seat 0: 9♥
        Seat 1: 8♣
        Seat 2: Q♠
        Seat 3: A♦
        Talon of 28
    """

    stacks: Stacks
    turn: int
    drawn: Card | None = None
    must_draw: bool = False
    rules: HouseRules = DEFAULT_RULES

    @property
    def players(self) -> int:
        """The number of seats."""
        return len(self.stacks)

    @property
    def talon(self) -> frozenset[Card]:
        """The cards that are still to be drawn, in no order."""
        return frozenset(full_deck(self.players)).difference(*self.stacks, [self.drawn])

    @property
    def card_to_give(self) -> Card | None:
        """Rules 7 and 8: your top card until you draw, and only drawn cards from then on."""
        if self.drawn or self.must_draw:
            return self.drawn
        stack = self.stacks[self.turn]
        return stack[-1] if stack else None

    def legal_moves(self) -> list[Move]:
        """The gives by seat, then the keep or the draw. The draw names no card."""
        card, players = self.card_to_give, self.players
        gives = [
            Give(seat)
            for seat, stack in enumerate(self.stacks)
            if card and stack and seat != self.turn and fits(card, stack[-1], players)
        ]
        return [*gives, KEEP if self.drawn else DRAW]

    def play(self, move: Move) -> "Collecting | Shedding":
        """The position after a move. Drawing the talon's last card begins phase 2.

        Args:
            move: A ``Draw`` that names its card, a ``Keep`` or a ``Give``.

        Raises:
            IllegalMove: If the rules refuse it.
        """
        match move:
            case Draw():
                return self._draw(move.card)
            case Keep():
                return self._keep()
            case Give():
                return self._give(move.seat)
        raise IllegalMove(Refusal.STILL_COLLECTING)

    def _draw(self, card: Card | None) -> "Collecting | Shedding":
        if self.drawn:
            raise IllegalMove(Refusal.KEEP_OR_GIVE, card=self.drawn.face)
        if card is None:
            raise IllegalMove(Refusal.UNNAMED_DRAW)
        talon = self.talon
        if card not in talon:
            raise IllegalMove(Refusal.NOT_IN_TALON, card=card.face)
        if len(talon) > 1:
            return Collecting(self.stacks, self.turn, drawn=card, rules=self.rules)
        # Rules 9 and 10: the last card is kept and names trump, and its drawer leads.
        hands = tuple(map(frozenset, _push(self.stacks, self.turn, card)))
        return Shedding.at_lead(hands, self.turn, card.suit, self.rules)

    def _keep(self) -> "Collecting":
        if not self.drawn:
            raise IllegalMove(Refusal.NOTHING_TO_KEEP)
        stacks = _push(self.stacks, self.turn, self.drawn)
        return Collecting(stacks, (self.turn + 1) % self.players, rules=self.rules)

    def _give(self, seat: int) -> "Collecting":
        card = self.card_to_give
        if card is None:
            raise IllegalMove(Refusal.MUST_DRAW if self.must_draw else Refusal.NOTHING_TO_GIVE)
        if not 0 <= seat < self.players:
            raise IllegalMove(Refusal.NO_SUCH_SEAT, seat=str(seat))
        if seat == self.turn:
            raise IllegalMove(Refusal.OWN_STACK)
        if not self.stacks[seat]:
            raise IllegalMove(Refusal.EMPTY_STACK)
        top = self.stacks[seat][-1]
        if not fits(card, top, self.players):
            raise IllegalMove(Refusal.DOES_NOT_FIT, card=card.face, top=top.face)

        stacks = _push(self.stacks, seat, card)
        if self.drawn:
            return Collecting(stacks, self.turn, must_draw=True, rules=self.rules)
        stacks = (*stacks[: self.turn], stacks[self.turn][:-1], *stacks[self.turn + 1 :])
        return Collecting(stacks, self.turn, rules=self.rules)

    def __str__(self) -> str:
        return as_text(self._rows())

    def _repr_html_(self) -> str:
        return as_html(self._rows())

    def _rows(self) -> list[Row]:
        drawn = [self.drawn] if self.drawn else []
        talon = f"Talon of {len(self.talon)}" + ", drawn" * len(drawn)
        return [*seat_rows(self.stacks, self.turn), (talon, drawn)]

    def check(self) -> None:
        """Make sure that the position can occur. The constructor does not.

        Raises:
            BadSetup: If it cannot, with the first thing that is wrong.
        """
        check_cards(chain(*self.stacks, [self.drawn] if self.drawn else []), self.players)
        if not 0 <= self.turn < self.players:
            raise BadSetup(Setup.NO_SUCH_TURN, seat=self.turn)
        if self.drawn and self.must_draw:
            raise BadSetup(Setup.DRAWN_WAITS)
        if not self.talon:
            raise Impossible(Flaw.NO_TALON)


def _push(stacks: Stacks, seat: int, card: Card) -> Stacks:
    return (*stacks[:seat], (*stacks[seat], card), *stacks[seat + 1 :])
