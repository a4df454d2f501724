"""Cards, and the deck for each number of players (rules 1 and 2)."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from nlk.rules.errors import BadSetup, quote

MIN_PLAYERS = 4
MAX_PLAYERS = 9
ACE = 14
RANK_LETTERS = dict(zip(range(2, ACE + 1), "23456789TJQKA", strict=True))


class Suit(StrEnum):
    CLUBS = "c"
    DIAMONDS = "d"
    HEARTS = "h"
    SPADES = "s"

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"["cdhs".index(self)]


class Card(NamedTuple):
    """A card. Ranks run from 2 to 14, the ace.

    >>> card = Card.parse("Th")
    >>> card.rank, str(card), card.face
    (10, 'Th', '10♥')
    """

    rank: int
    suit: Suit

    @staticmethod
    def parse(text: str) -> "Card":
        """Read the protocol's notation, such as ``7h`` or ``Ts``."""
        if text not in CARDS:
            raise BadSetup(f"{quote(text)} is not a card (write cards like 7h or Ts)")
        return CARDS[text]

    @property
    def face(self) -> str:
        """The card as a player would write it."""
        return RANK_LETTERS[self.rank].replace("T", "10") + self.suit.symbol

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank] + self.suit

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"


CARDS = {str(card): card for card in (Card(r, s) for r in RANK_LETTERS for s in Suit)}


def lowest_rank(players: int) -> int:
    """Rule 1: four players start at the 7, and each further player adds a rank."""
    return 7 - (players - MIN_PLAYERS)


@cache
def full_deck(players: int) -> tuple[Card, ...]:
    """The cards that this many players use, in rising order.

    >>> [len(full_deck(players)) for players in range(4, 10)]
    [32, 36, 40, 44, 48, 52]
    """
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise BadSetup(f"NLK is for {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}")
    return tuple(card for card in CARDS.values() if card.rank >= lowest_rank(players))


def check_cards(cards: Iterable[Card], players: int) -> None:
    """Refuse a card that appears twice or is not in this many players' deck."""
    deck = full_deck(players)
    left = set(deck)
    for card in cards:
        if card not in deck:
            raise BadSetup(f"{card} is not in the deck for {players} players")
        if card not in left:
            raise BadSetup(f"{card} appears twice")
        left.remove(card)
