"""Cards, and the deck for each number of players (rules 1 and 2)."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from nlk.rules.arguments import check_integer
from nlk.rules.codes import Setup
from nlk.rules.errors import BadSetup, quote

MIN_PLAYERS = 4
MAX_PLAYERS = 9
ACE = 14
RANK_LETTERS = dict(zip(range(2, ACE + 1), "23456789TJQKA", strict=True))


class Suit(StrEnum):
    """A suit. Its value is its letter in a card's notation: c, d, h or s."""

    CLUBS = "c"
    DIAMONDS = "d"
    HEARTS = "h"
    SPADES = "s"

    @property
    def symbol(self) -> str:
        """The suit's sign: ♣, ♦, ♥ or ♠."""
        return "♣♦♥♠"["cdhs".index(self)]


class Card(NamedTuple):
    """A playing card, and in phase 2 the move of playing it. ``str(card)`` is its notation.

    Attributes:
        rank: From 2 to 14. The jack is 11 and the ace 14.
        suit: Its suit.

    Examples:
        >>> card = Card.parse("Th")
        >>> card.rank, str(card), card.face
        (10, 'Th', '10♥')
    """

    rank: int
    suit: Suit

    @staticmethod
    def parse(text: str) -> "Card":
        """Read a card's notation.

        Args:
            text: A rank of ``23456789TJQKA``, then a suit of ``cdhs``, as in ``7h`` or ``Ts``.

        Raises:
            BadSetup: If the text is anything else.
        """
        if not isinstance(text, str) or text not in CARDS:
            raise BadSetup(Setup.NOT_A_CARD, text=quote(text))
        return CARDS[text]

    @property
    def face(self) -> str:
        """The card as a player would write it, such as ``10♥``."""
        return RANK_LETTERS[self.rank].replace("T", "10") + self.suit.symbol

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank] + self.suit

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"


CARDS = {str(card): card for card in (Card(r, s) for r in RANK_LETTERS for s in Suit)}


def lowest_rank(players: int) -> int:
    """Rule 1: four players start at the 7, and each further player adds a rank."""
    return 7 - (players - MIN_PLAYERS)


def full_deck(players: int) -> tuple[Card, ...]:
    """The cards that this many players use, in rising order.

    Raises:
        BadSetup: If ``players`` is not a whole number from 4 to 9.

    Examples:
        >>> [len(full_deck(players)) for players in range(4, 10)]
        [32, 36, 40, 44, 48, 52]
    """
    check_integer(players, "players")
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise BadSetup(Setup.PLAYER_COUNT, least=MIN_PLAYERS, most=MAX_PLAYERS, players=players)
    return _cards_from(lowest_rank(players))


@cache
def _cards_from(rank: int) -> tuple[Card, ...]:
    return tuple(card for card in CARDS.values() if card.rank >= rank)


def check_cards(cards: Iterable[Card], players: int) -> None:
    """Refuse a card that appears twice or is not in this many players' deck."""
    deck = full_deck(players)
    left = set(deck)
    for card in cards:
        if card not in deck:
            raise BadSetup(Setup.NOT_IN_DECK, card=card, players=players)
        if card not in left:
            raise BadSetup(Setup.CARD_TWICE, card=card)
        left.remove(card)
