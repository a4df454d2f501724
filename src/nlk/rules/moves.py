"""Moves. ``str(move)`` is the protocol's notation, and a card is the move of playing it."""

import re
from dataclasses import dataclass

from nlk.rules.cards import CARDS, Card
from nlk.rules.errors import BadSetup, quote


@dataclass(frozen=True, slots=True)
class Draw:
    """Turn the talon's top card. ``card`` names it once it is known."""

    card: Card | None = None

    def __str__(self) -> str:
        return f"draw:{self.card}" if self.card else "draw"


@dataclass(frozen=True, slots=True)
class Keep:
    """Put the drawn card on your own stack."""

    def __str__(self) -> str:
        return "keep"


@dataclass(frozen=True, slots=True)
class Give:
    """Put the drawn card, or else your top card, on this seat's stack."""

    seat: int

    def __str__(self) -> str:
        return f"give:{self.seat}"


@dataclass(frozen=True, slots=True)
class Take:
    """Pick up the trick's lowest card."""

    def __str__(self) -> str:
        return "take"


Move = Draw | Keep | Give | Take | Card

DRAW = Draw()
KEEP = Keep()
TAKE = Take()

_SEATLESS: list[Move] = [DRAW, KEEP, TAKE, *CARDS.values(), *map(Draw, CARDS.values())]
_FIXED = {str(move): move for move in _SEATLESS}


def parse_move(text: str) -> Move:
    """Read the protocol's notation.

    >>> parse_move("give:2"), parse_move("9c")
    (Give(seat=2), Card.parse('9c'))
    """
    if text in _FIXED:
        return _FIXED[text]
    if re.fullmatch(r"give:(0|[1-9][0-9]?)", text):
        return Give(int(text.removeprefix("give:")))
    raise BadSetup(f"{quote(text)} is not a move (write draw:7h, keep, give:2, take or a card)")
