"""The ways in which the library says no."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, ClassVar


class NlkError(ValueError):
    """Bad input. The message is fit to show to a player."""


class BadSetup(NlkError):
    """A card, move, deck, position or house rule that cannot exist."""


class Translatable(NlkError):
    """``code`` says why, and ``details`` fills the blanks of a translation."""

    words: ClassVar[Mapping[Any, str]]

    def __init__(self, code: StrEnum, **details: object) -> None:
        super().__init__(code)
        self.code = code
        self.details = {name: str(value) for name, value in details.items()}

    def __str__(self) -> str:
        return self.words[self.code].format(**self.details)


class Flaw(StrEnum):
    """Why a position cannot occur. The values are stable, so clients can translate them."""

    NO_TALON = "no_talon"
    NO_HOLDER = "no_holder"
    TRICK_ORDER = "trick_order"
    TURN_OUT = "turn_out"
    EMPTY_TRICK = "empty_trick"
    TRICK_SIZE = "trick_size"
    TOO_FEW_PLAYED = "too_few_played"
    TRICK_FULL = "trick_full"


_FLAWS = {
    Flaw.NO_TALON: "phase 1 needs a card left to draw",
    Flaw.NO_HOLDER: "nobody holds cards",
    Flaw.TRICK_ORDER: "on the table, {card} does not beat {top}",
    Flaw.TURN_OUT: "the turn is on seat {seat}, which is out",
    Flaw.EMPTY_TRICK: "on an empty table, played is 0 and trick_size is {holders}",
    Flaw.TRICK_SIZE: "trick_size must be from {holders} (the holders) to {players}",
    Flaw.TOO_FEW_PLAYED: "played must be at least {lying}, the cards on the table",
    Flaw.TRICK_FULL: "the trick is full: its size is {size}",
}


class Impossible(BadSetup, Translatable):
    """Real cards in a position that no play leads to."""

    words = _FLAWS


class Refusal(StrEnum):
    """Why a move was refused. The values are stable, so clients can translate them."""

    DEAL_OVER = "deal_over"
    STILL_COLLECTING = "still_collecting"
    COLLECTING_OVER = "collecting_over"
    NOTHING_TO_KEEP = "nothing_to_keep"
    KEEP_OR_GIVE = "keep_or_give"
    MUST_DRAW = "must_draw"
    NOTHING_TO_GIVE = "nothing_to_give"
    NO_SUCH_SEAT = "no_such_seat"
    OWN_STACK = "own_stack"
    EMPTY_STACK = "empty_stack"
    DOES_NOT_FIT = "does_not_fit"
    UNNAMED_DRAW = "unnamed_draw"
    NOT_IN_TALON = "not_in_talon"
    NOT_NEXT_CARD = "not_next_card"
    NOT_IN_HAND = "not_in_hand"
    DOES_NOT_BEAT = "does_not_beat"
    NOTHING_TO_TAKE = "nothing_to_take"
    ALREADY_OUT = "already_out"


_WORDS = {
    Refusal.DEAL_OVER: "the deal is over",
    Refusal.STILL_COLLECTING: "cards are played and taken only once the talon is gone",
    Refusal.COLLECTING_OVER: "the talon is gone, so play a card or take",
    Refusal.NOTHING_TO_KEEP: "there is no drawn card to keep",
    Refusal.KEEP_OR_GIVE: "first keep or give {card}",
    Refusal.MUST_DRAW: "after giving a drawn card you must draw again",
    Refusal.NOTHING_TO_GIVE: "your stack is empty",
    Refusal.NO_SUCH_SEAT: "there is no seat {seat}",
    Refusal.OWN_STACK: "you cannot give a card to yourself",
    Refusal.EMPTY_STACK: "nothing fits an empty stack",
    Refusal.DOES_NOT_FIT: "{card} does not fit on {top}",
    Refusal.UNNAMED_DRAW: "say which card was drawn, as in draw:7h",
    Refusal.NOT_IN_TALON: "{card} is not in the talon",
    Refusal.NOT_NEXT_CARD: "{card} is not the talon's next card",
    Refusal.NOT_IN_HAND: "you do not hold {card}",
    Refusal.DOES_NOT_BEAT: "{card} does not beat {top}",
    Refusal.NOTHING_TO_TAKE: "there is nothing to take, so lead a card",
    Refusal.ALREADY_OUT: "seat {seat} is already out",
}


class IllegalMove(Translatable):
    """A refused move. Its ``code`` is a :class:`Refusal`."""

    words = _WORDS


def quote(text: str, limit: int = 40) -> str:
    """Someone's text, made short and harmless for an error message."""
    return repr(text if len(text) <= limit else text[:limit] + "…")


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
