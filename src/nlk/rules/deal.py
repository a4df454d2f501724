"""One deal: the shuffle, the cut, the first cards and the talon's secret order (rules 4 and 5)."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from nlk.rules.cards import Card, check_cards, full_deck
from nlk.rules.collecting import Collecting
from nlk.rules.errors import BadSetup, IllegalMove, Refusal
from nlk.rules.house_rules import DEFAULT_RULES, HouseRules
from nlk.rules.moves import Draw, Move, parse_move
from nlk.rules.picture import as_html
from nlk.rules.result import Result
from nlk.rules.view import Position, View


def shuffle(players: int, rng: random.Random | None = None) -> tuple[Card, ...]:
    """Rule 4: a shuffled deck, top card first. Without ``rng`` it uses the system's randomness."""
    deck = list(full_deck(players))
    (rng or random.SystemRandom()).shuffle(deck)
    return tuple(deck)


def cut(deck: Sequence[Card], cards: int) -> tuple[Card, ...]:
    """Rule 4: lift this many cards off the top and put them underneath. 0 declines the cut."""
    if not 0 <= cards < len(deck):
        raise BadSetup(f"a cut lifts 0 to {len(deck) - 1} cards, not {cards}")
    return (*deck[cards:], *deck[:cards])


@dataclass(frozen=True, slots=True)
class Deal:
    """A deal in progress or finished: what everyone has seen, and the one thing they have not.

    ``talon`` is the order of the talon at the start, as far as it is known. ``dealer`` is ``None``
    if the deal began from a position.

    >>> deal = Deal.shuffled(4, random.Random(1))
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
        rng: random.Random | None = None,
        *,
        dealer: int | None = None,
        rules: HouseRules = DEFAULT_RULES,
    ) -> "Deal":
        """Shuffle, cut and deal. Without a ``dealer``, one is chosen at random (rule 3)."""
        rng = rng or random.SystemRandom()
        deck = shuffle(players, rng)
        deck = cut(deck, rng.randrange(len(deck)))
        dealer = rng.randrange(players) if dealer is None else dealer
        return Deal.from_deck(players, deck, dealer=dealer, rules=rules)

    @staticmethod
    def from_deck(
        players: int, deck: Sequence[Card], *, dealer: int, rules: HouseRules = DEFAULT_RULES
    ) -> "Deal":
        """Rule 5: one card each, from the dealer's right, who also begins.

        The deck may stop after the dealt cards, or anywhere later, if the rest is unknown.
        """
        check_cards(deck, players)
        if not 0 <= dealer < players:
            raise BadSetup(f"the dealer is seat {dealer}, which does not exist")
        if len(deck) < players:
            raise BadSetup(f"the deck must name at least the {players} cards that are dealt")
        first = (dealer + 1) % players
        stacks = tuple((deck[(seat - first) % players],) for seat in range(players))
        return Deal(View.at(Collecting(stacks, first, rules=rules)), dealer, tuple(deck[players:]))

    @staticmethod
    def from_position(position: Position, talon: Iterable[Card] = ()) -> "Deal":
        """Start anywhere. ``talon`` gives the next cards to be drawn, if any are known."""
        view, order = View.at(position), tuple(talon)
        check_cards(order, position.players)
        for card in order:
            if not isinstance(position, Collecting) or card not in position.talon:
                raise BadSetup(f"{card} cannot be in the talon")
        return Deal(view, None, order)

    @property
    def position(self) -> Position:
        return self.view.position

    @property
    def turn(self) -> int:
        return self.view.turn

    @property
    def result(self) -> Result | None:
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
        return self.view.legal_moves()

    def play(self, move: Move | str) -> "Deal":
        """The deal after a move. A draw needs to name its card only where the talon is unknown."""
        if isinstance(move, str):
            move = parse_move(move)
        if not isinstance(move, Draw):
            return Deal(self.view.play(move), self.dealer, self.talon, self._drawn)
        top = self.talon[self._drawn] if self._drawn < len(self.talon) else None
        view = self.view.play(move if move.card else Draw(top))
        if top and move.card and move.card != top:
            raise IllegalMove(Refusal.NOT_NEXT_CARD, card=move.card.face)
        return Deal(view, self.dealer, self.talon, self._drawn + 1)

    def _repr_html_(self) -> str:
        return as_html(self.position)

    def concede(self, seat: int) -> "Deal":
        """End the deal as a loss for a player who is still in it."""
        return replace(self, view=self.view.concede(seat))

    def rewind(self, moves: int = 0) -> "Deal":
        """The deal as it stood after this many moves."""
        deal = Deal(View.at(self.view.start), self.dealer, self.talon)
        for step in self.view.steps[:moves]:
            deal = deal.play(step.move)
        return deal

    def with_talon_shuffled(self, rng: random.Random | None = None) -> "Deal":
        """The same deal, with the unknown part of the talon put in a random order."""
        if not isinstance(self.position, Collecting):
            return self
        drawn = [step.card for step in self.view.steps if isinstance(step.move, Draw)]
        known = max(self.talon, tuple(drawn), key=len)
        rest = sorted(self.position.talon.difference(known))
        (rng or random.SystemRandom()).shuffle(rest)
        return replace(self, talon=(*known, *rest))
