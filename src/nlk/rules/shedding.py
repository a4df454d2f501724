"""Phase 2: the players shed their hands in tricks (rules 10 to 15)."""

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import chain, pairwise

from nlk.rules.cards import Card, Suit, check_cards
from nlk.rules.codes import Flaw, Refusal, Setup
from nlk.rules.errors import BadSetup, IllegalMove, Impossible
from nlk.rules.house_rules import DEFAULT_RULES, HouseRules
from nlk.rules.moves import TAKE, Move, Take
from nlk.rules.picture import Row, as_html, as_text, seat_rows

Hands = tuple[frozenset[Card], ...]


def beats(card: Card, top: Card, trump: Suit) -> bool:
    """Rule 11: a higher card of the same suit, or a trump on any other suit."""
    return card.rank > top.rank if card.suit == top.suit else card.suit == trump


@dataclass(frozen=True, slots=True)
class Shedding:
    """A position of phase 2, in which the players get rid of their hands in tricks.

    Attributes:
        hands: Each seat's cards. A seat with none is out.
        turn: The seat to move.
        trump: The trump suit.
        table: The cards that lie in the trick, bottom card first.
        trick_size: How many cards complete the trick: the number of holders when it was led.
        played: How many cards were played to this trick, taken since or not.
        rules: The house rules.
    """

    hands: Hands
    turn: int
    trump: Suit
    table: tuple[Card, ...]
    trick_size: int
    played: int
    rules: HouseRules = DEFAULT_RULES

    @staticmethod
    def at_lead(
        hands: Hands, leader: int, trump: Suit, rules: HouseRules = DEFAULT_RULES
    ) -> "Shedding":
        """The position before a trick's first card. Its size is the number of holders (rule 12).

        Args:
            hands: Each seat's cards.
            leader: The seat to lead. If it is out, the next holder leads.
            trump: The trump suit.
            rules: The house rules.

        Raises:
            BadSetup: If nobody holds cards.

        Examples:
            >>> hands = [frozenset(map(Card.parse, h.split())) for h in ("7c Ad", "8c", "", "")]
            >>> position = Shedding.at_lead(tuple(hands), 0, Suit.HEARTS)
            >>> [str(move) for move in position.play(Card.parse("7c")).legal_moves()]
            ['8c', 'take']
        """
        size = sum(map(bool, hands))
        if not size:
            raise Impossible(Flaw.NO_HOLDER)
        return Shedding(hands, _first_holder(hands, leader), trump, (), size, 0, rules)

    @property
    def players(self) -> int:
        """The number of seats."""
        return len(self.hands)

    @property
    def holders(self) -> list[int]:
        """The seats that are still in the game."""
        return [seat for seat, hand in enumerate(self.hands) if hand]

    @property
    def loser(self) -> int | None:
        """Rule 15: the only seat left with cards, or ``None`` while there are more."""
        return self.holders[0] if sum(map(bool, self.hands)) == 1 else None

    @property
    def card_to_take(self) -> Card | None:
        """Rule 11: the trick's lowest card, as the house rule ``take`` reads it."""
        if not self.table:
            return None
        if self.rules.take == "lowest":
            return min(self.table, key=lambda card: card.rank)  # Of equals, min picks the first.
        return self.table[0]

    @property
    def progress(self) -> int:
        """Rule 12: how many cards count toward the trick's size."""
        return self.played if self.rules.trick == "played" else len(self.table)

    @property
    def repetition_key(self) -> Hashable:
        """What must be equal for two positions of one deal to be the same (rule 16)."""
        return self.hands, self.table, self.trick_size, self.turn, self.progress

    def legal_moves(self) -> list[Move]:
        """The cards that may be played, in rising order, then the take. None after a loss."""
        if self.loser is not None:
            return []
        hand = self.hands[self.turn]
        if not self.table:
            return [*sorted(hand)]
        top, trump = self.table[-1], self.trump
        return [*sorted([card for card in hand if beats(card, top, trump)]), TAKE]

    def play(self, move: Move) -> "Shedding":
        """The position after a move. Only a :class:`View` knows enough to call a draw.

        Args:
            move: A card of the mover's hand, or a ``Take``.

        Raises:
            IllegalMove: If the rules refuse it.
        """
        if self.loser is not None:
            raise IllegalMove(Refusal.DEAL_OVER)
        match move:
            case Card():
                return self._play_card(move)
            case Take():
                return self._take()
        raise IllegalMove(Refusal.COLLECTING_OVER)

    def _play_card(self, card: Card) -> "Shedding":
        if card not in self.hands[self.turn]:
            raise IllegalMove(Refusal.NOT_IN_HAND, card=card.face)
        if self.table and not beats(card, self.table[-1], self.trump):
            raise IllegalMove(Refusal.DOES_NOT_BEAT, card=card.face, top=self.table[-1].face)
        hands = self._with_hand(self.hands[self.turn] - {card})
        if self.progress + 1 == self.trick_size:
            # Rule 12: the full trick is set aside, and its last player leads.
            return Shedding.at_lead(hands, self.turn, self.trump, self.rules)
        return self._pass_turn(hands, (*self.table, card), self.played + 1)

    def _take(self) -> "Shedding":
        taken = self.card_to_take
        if taken is None:
            raise IllegalMove(Refusal.NOTHING_TO_TAKE)
        hands = self._with_hand(self.hands[self.turn] | {taken})
        if len(self.table) == 1:
            # Rule 13: the trick is gone, and the player after the taker leads.
            return Shedding.at_lead(hands, self.turn + 1, self.trump, self.rules)
        at = self.table.index(taken)
        return self._pass_turn(hands, self.table[:at] + self.table[at + 1 :], self.played)

    def _with_hand(self, hand: frozenset[Card]) -> Hands:
        return (*self.hands[: self.turn], hand, *self.hands[self.turn + 1 :])

    def _pass_turn(self, hands: Hands, table: tuple[Card, ...], played: int) -> "Shedding":
        turn = _first_holder(hands, self.turn + 1)
        return Shedding(hands, turn, self.trump, table, self.trick_size, played, self.rules)

    def __str__(self) -> str:
        return as_text(self._rows())

    def _repr_html_(self) -> str:
        return as_html(self._rows())

    def _rows(self) -> list[Row]:
        hands = (sorted(hand, key=lambda card: (card.suit, card.rank)) for hand in self.hands)
        trick = f"Trump {self.trump.symbol}, trick {self.progress} of {self.trick_size}"
        return [*seat_rows(hands, self.turn), (trick, self.table)]

    def check(self) -> None:
        """Make sure that the position can occur. The constructor does not.

        Raises:
            BadSetup: If it cannot, with the first thing that is wrong.
        """
        check_cards(chain(*map(sorted, self.hands), self.table), self.players)
        if not 0 <= self.turn < self.players:
            raise BadSetup(Setup.NO_SUCH_TURN, seat=self.turn)
        if not self.holders:
            raise Impossible(Flaw.NO_HOLDER)
        for below, above in pairwise(self.table):
            if not beats(above, below, self.trump):
                raise Impossible(Flaw.TRICK_ORDER, card=above, top=below)
        # Once the deal is over, the turn and the counts mean nothing.
        if self.loser is None:
            if not self.hands[self.turn]:
                raise Impossible(Flaw.TURN_OUT, seat=self.turn)
            self._check_counts()

    def _check_counts(self) -> None:
        holders, size = len(self.holders), self.trick_size
        if not self.table and (size, self.played) != (holders, 0):
            raise Impossible(Flaw.EMPTY_TRICK, holders=holders)
        if not holders <= size <= self.players:
            raise Impossible(Flaw.TRICK_SIZE, holders=holders, players=self.players)
        if self.played < len(self.table):
            raise Impossible(Flaw.TOO_FEW_PLAYED, lying=len(self.table))
        if self.progress >= size:
            raise Impossible(Flaw.TRICK_FULL, size=size)


def _first_holder(hands: Hands, seat: int) -> int:
    """Rule 14: this seat, or the next one if its player is out."""
    while not hands[seat % len(hands)]:
        seat += 1
    return seat % len(hands)
