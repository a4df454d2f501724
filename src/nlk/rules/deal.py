"""One deal: the shuffle, the cut, the first cards and the talon's secret order (rules 4 and 5)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from nlk.rules.arguments import Randomness, as_generator, check_integer
from nlk.rules.cards import Card, check_cards, full_deck
from nlk.rules.codes import Refusal, Setup
from nlk.rules.collecting import Collecting
from nlk.rules.errors import BadSetup, IllegalMove
from nlk.rules.house_rules import DEFAULT_RULES, HouseRules, check_rules
from nlk.rules.moves import Draw, Move, parse_move
from nlk.rules.result import Result
from nlk.rules.view import Position, View


def shuffle(players: int, rng: Randomness = None) -> tuple[Card, ...]:
    """Rule 4: a shuffled deck, top card first.

    Args:
        players: From 4 to 9, which decides the deck.
        rng: A seed or a ``random.Random``. Without it, the system's randomness is used.

    Raises:
        BadSetup: If either is something else.
    """
    deck = list(full_deck(players))
    as_generator(rng).shuffle(deck)
    return tuple(deck)


def cut(deck: Sequence[Card], cards: int) -> tuple[Card, ...]:
    """Rule 4: the deck after lifting some cards off the top and putting them underneath.

    Args:
        deck: The cards, top first.
        cards: How many to lift. 0 declines the cut.

    Raises:
        BadSetup: If that is negative, or the whole deck or more.
    """
    check_integer(cards, "cards")
    if not 0 <= cards < len(deck):
        raise BadSetup(Setup.BAD_CUT, most=len(deck) - 1, cards=cards)
    return (*deck[cards:], *deck[:cards])


@dataclass(frozen=True, slots=True)
class Deal:
    """A deal in progress or finished: what everyone has seen, and the one thing they have not.

    Make one with :meth:`shuffled`, :meth:`from_deck` or :meth:`from_position`. It never changes:
    each move returns a new deal. Printing it shows the board, and never the talon's order.

    Attributes:
        view: All that has been shown, which is what a bot gets.
        dealer: The dealer's seat, or ``None`` if the deal began from a position.
        talon: The talon's order at the start, as far as it is known.

    Examples:
        >>> deal = Deal.shuffled(4, 1)
        >>> while not deal.result:
        ...     deal = deal.play(deal.legal_moves()[0])
        >>> deal.result.loser in range(4)
        True
    """

    view: View
    dealer: int | None
    talon: tuple[Card, ...] = field(repr=False)
    _drawn: int = field(default=0, repr=False)

    @staticmethod
    def shuffled(
        players: int,
        rng: Randomness = None,
        *,
        dealer: int | None = None,
        rules: HouseRules = DEFAULT_RULES,
    ) -> "Deal":
        """Shuffle, cut and deal.

        Args:
            players: From 4 to 9.
            rng: A seed or a ``random.Random``. Without it, the system's randomness is used.
            dealer: The dealer's seat. Without it, one is chosen at random (rule 3).
            rules: The house rules.

        Raises:
            BadSetup: If an argument has the wrong type or is out of range.
        """
        rng = as_generator(rng, needs="randrange")
        deck = shuffle(players, rng)
        deck = cut(deck, rng.randrange(len(deck)))
        dealer = rng.randrange(players) if dealer is None else dealer
        return Deal.from_deck(players, deck, dealer=dealer, rules=rules)

    @staticmethod
    def from_deck(
        players: int, deck: Sequence[Card], *, dealer: int, rules: HouseRules = DEFAULT_RULES
    ) -> "Deal":
        """Rule 5: one card each, from the dealer's right, who also begins.

        Args:
            players: From 4 to 9.
            deck: The cards after the cut, top first. It may stop after the dealt cards, or
                anywhere later, if the rest is unknown.
            dealer: The dealer's seat.
            rules: The house rules.

        Raises:
            BadSetup: If the dealer has no seat, or the deck is too short, or a card appears twice
                or is not used by this many players.
        """
        check_integer(dealer, "dealer")
        check_rules(rules)
        check_cards(deck, players)
        if not 0 <= dealer < players:
            raise BadSetup(Setup.NO_SUCH_DEALER, seat=dealer)
        if len(deck) < players:
            raise BadSetup(Setup.SHORT_DECK, players=players)
        first = (dealer + 1) % players
        stacks = tuple((deck[(seat - first) % players],) for seat in range(players))
        return Deal(View.at(Collecting(stacks, first, rules=rules)), dealer, tuple(deck[players:]))

    @staticmethod
    def from_position(position: Position, talon: Iterable[Card] = ()) -> "Deal":
        """Start anywhere.

        Args:
            position: A position of either phase.
            talon: The next cards to be drawn, if any are known.

        Raises:
            BadSetup: If the position cannot occur, or its talon lacks one of these cards.
        """
        view, order = View.at(position), tuple(talon)
        check_cards(order, position.players)
        for card in order:
            if not isinstance(position, Collecting) or card not in position.talon:
                raise BadSetup(Setup.NOT_FOR_TALON, card=card)
        return Deal(view, None, order)

    @property
    def position(self) -> Position:
        """Where the cards lie now."""
        return self.view.position

    @property
    def turn(self) -> int:
        """The seat to move."""
        return self.view.turn

    @property
    def result(self) -> Result | None:
        """How the deal ended, or ``None`` while it goes on."""
        return self.view.result

    @property
    def deck(self) -> tuple[Card, ...] | None:
        """The known cards in the order of dealing, unless the deal began from a position."""
        start = self.view.start
        if self.dealer is None or not isinstance(start, Collecting):
            return None
        stacks = start.stacks[start.turn :] + start.stacks[: start.turn]
        return (*(stack[0] for stack in stacks), *self.talon)

    def legal_moves(self) -> list[Move]:
        """The moves that the seat on turn may make. There are none once the deal is over."""
        return self.view.legal_moves()

    def play(self, move: Move | str) -> "Deal":
        """The deal after a move.

        Args:
            move: A move, or its notation: ``draw``, ``keep``, ``give:2``, ``9c`` or ``take``.
                Where the talon's order is unknown, a draw names its card, as in ``draw:7h``.

        Raises:
            IllegalMove: If the rules refuse the move.
            BadSetup: If the text is not a move's notation.

        Examples:
            >>> deck = [Card.parse(card) for card in "7h Ks 9c Qd Tc".split()]
            >>> print(Deal.from_deck(4, deck, dealer=3).play("draw").play("give:2"))
            ▶ Seat 0: 7♥
            Seat 1: K♠
            Seat 2: 9♣ 10♣
            Seat 3: Q♦
            Talon of 27
        """
        if isinstance(move, str):
            move = parse_move(move)
        if not isinstance(move, Draw):
            return Deal(self.view.play(move), self.dealer, self.talon, self._drawn)
        top = self.talon[self._drawn] if self._drawn < len(self.talon) else None
        view = self.view.play(move if move.card else Draw(top))
        if top and move.card and move.card != top:
            raise IllegalMove(Refusal.NOT_NEXT_CARD, card=move.card.face)
        return Deal(view, self.dealer, self.talon, self._drawn + 1)

    def __str__(self) -> str:
        return str(self.view)

    def _repr_html_(self) -> str:
        return self.view._repr_html_()

    def concede(self, seat: int) -> "Deal":
        """End the deal as a loss for this seat, whether or not it is its turn.

        Raises:
            IllegalMove: If the deal is over, or the seat is out or does not exist.
        """
        return replace(self, view=self.view.concede(seat))

    def rewind(self, moves: int = 0) -> "Deal":
        """The deal as it stood after this many moves. A negative number counts from the end."""
        deal = Deal(View.at(self.view.start), self.dealer, self.talon)
        for step in self.view.steps[:moves]:
            deal = deal.play(step.move)
        return deal

    def with_talon_shuffled(self, rng: Randomness = None) -> "Deal":
        """The same deal, with the unknown part of the talon put in a random order.

        Args:
            rng: A seed or a ``random.Random``. Without it, the system's randomness is used.

        Raises:
            BadSetup: If ``rng`` is something else.
        """
        if not isinstance(self.position, Collecting):
            return self
        drawn = [step.card for step in self.view.steps if isinstance(step.move, Draw)]
        known = max(self.talon, tuple(drawn), key=len)
        rest = sorted(self.position.talon.difference(known))
        as_generator(rng).shuffle(rest)
        return replace(self, talon=(*known, *rest))
