"""Moves. ``str(move)`` is the protocol's notation, and a card is the move of playing it."""

import re
from dataclasses import dataclass

from nlk.rules.cards import CARDS, Card
from nlk.rules.codes import Setup
from nlk.rules.errors import BadSetup, quote


@dataclass(frozen=True, slots=True)
class Draw:
    """The move of turning the talon's top card, written ``draw`` or ``draw:7h``.

    Attributes:
        card: The card, once it is known. A deal that knows its talon fills it in.
    """

    card: Card | None = None

    def __str__(self) -> str:
        return f"draw:{self.card}" if self.card else "draw"


@dataclass(frozen=True, slots=True)
class Keep:
    """The move of putting the drawn card on your own stack, written ``keep``."""

    def __str__(self) -> str:
        return "keep"


@dataclass(frozen=True, slots=True)
class Give:
    """The move of putting the drawn card, or else your top card, on a stack, written ``give:2``.

    Attributes:
        seat: The seat that gets the card.
    """

    seat: int

    def __str__(self) -> str:
        return f"give:{self.seat}"


@dataclass(frozen=True, slots=True)
class Take:
    """The move of picking up the trick's lowest card, written ``take``."""

    def __str__(self) -> str:
        return "take"


Move = Draw | Keep | Give | Take | Card
"""Any move. A card stands for playing it, and ``str(move)`` is a move's notation."""

DRAW = Draw()
KEEP = Keep()
TAKE = Take()

_ALL_BUT_GIVES: list[Move] = [DRAW, KEEP, TAKE, *CARDS.values(), *map(Draw, CARDS.values())]
_BY_NOTATION = {str(move): move for move in _ALL_BUT_GIVES}


def parse_move(text: str) -> Move:
    """Read a move's notation. Whether the move is legal is for a position to say.

    Args:
        text: ``draw``, ``draw:7h``, ``keep``, ``give:2``, ``take``, or a card such as ``9c``.

    Raises:
        BadSetup: If the text is anything else.

    Examples:
        >>> parse_move("give:2"), parse_move("9c")
        (Give(seat=2), Card.parse('9c'))
    """
    if isinstance(text, str):
        if text in _BY_NOTATION:
            return _BY_NOTATION[text]
        if re.fullmatch(r"give:(0|[1-9][0-9]?)", text):
            return Give(int(text.removeprefix("give:")))
    raise BadSetup(Setup.NOT_A_MOVE, text=quote(text))
