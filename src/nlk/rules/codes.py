"""The codes of the rules' errors. Each has a text ``refused.CODE`` in every language."""

from enum import StrEnum
from typing import Self


class Code(StrEnum):
    """A stable name for one kind of error, with its English message.

    The blanks of ``english`` are the error's details. One blank is special: ``{english}`` takes
    English words, such as the operating system's, and so is never passed on as a detail.
    """

    english: str

    def __new__(cls, value: str, english: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.english = english
        return member


class Refusal(Code):
    """Why a move was refused: the ``code`` of an :class:`IllegalMove`.

    Each member equals its name in lower case. The values are stable, so clients can translate them.

    Examples:
        >>> Refusal.NOTHING_TO_KEEP == "nothing_to_keep"
        True
    """

    DEAL_OVER = "deal_over", "the deal is over"
    STILL_COLLECTING = "still_collecting", "cards are played and taken only once the talon is gone"
    COLLECTING_OVER = "collecting_over", "the talon is gone, so play a card or take"
    NOTHING_TO_KEEP = "nothing_to_keep", "there is no drawn card to keep"
    KEEP_OR_GIVE = "keep_or_give", "first keep or give {card}"
    MUST_DRAW = "must_draw", "after giving a drawn card you must draw again"
    NOTHING_TO_GIVE = "nothing_to_give", "your stack is empty"
    NO_SUCH_SEAT = "no_such_seat", "there is no seat {seat}"
    OWN_STACK = "own_stack", "you cannot give a card to yourself"
    EMPTY_STACK = "empty_stack", "nothing fits an empty stack"
    DOES_NOT_FIT = "does_not_fit", "{card} does not fit on {top}"
    UNNAMED_DRAW = "unnamed_draw", "say which card was drawn, as in draw:7h"
    NOT_IN_TALON = "not_in_talon", "{card} is not in the talon"
    NOT_NEXT_CARD = "not_next_card", "{card} is not the talon's next card"
    NOT_IN_HAND = "not_in_hand", "you do not hold {card}"
    DOES_NOT_BEAT = "does_not_beat", "{card} does not beat {top}"
    NOTHING_TO_TAKE = "nothing_to_take", "there is nothing to take, so lead a card"
    ALREADY_OUT = "already_out", "seat {seat} is already out"


class Flaw(Code):
    """Why no play leads to a position, although its cards are real."""

    NO_TALON = "no_talon", "phase 1 needs a card left to draw"
    NO_HOLDER = "no_holder", "nobody holds cards"
    TRICK_ORDER = "trick_order", "on the table, {card} does not beat {top}"
    TURN_OUT = "turn_out", "the turn is on seat {seat}, which is out"
    EMPTY_TRICK = "empty_trick", "on an empty table, played is 0 and trick_size is {holders}"
    TRICK_SIZE = "trick_size", "trick_size must be from {holders} (the holders) to {players}"
    TOO_FEW_PLAYED = "too_few_played", "played must be at least {lying}, the cards on the table"
    TRICK_FULL = "trick_full", "the trick is full: its size is {size}"


class Setup(Code):
    """Why a card, move, deck, position, house rule or match cannot exist."""

    NOT_A_CARD = "not_a_card", "{text} is not a card (write cards like 7h or Ts)"
    NOT_A_MOVE = "not_a_move", "{text} is not a move (write draw:7h, keep, give:2, take or a card)"
    PLAYER_COUNT = "player_count", "NLK is for {least} to {most} players, not {players}"
    NOT_IN_DECK = "not_in_deck", "{card} is not in the deck for {players} players"
    CARD_TWICE = "card_twice", "{card} appears twice"
    NO_SUCH_TURN = "no_such_turn", "the turn is on seat {seat}, which does not exist"
    DRAWN_WAITS = "drawn_waits", "must_draw cannot be true while a drawn card waits"
    BAD_CUT = "bad_cut", "a cut lifts 0 to {most} cards, not {cards}"
    NO_SUCH_DEALER = "no_such_dealer", "the dealer is seat {seat}, which does not exist"
    SHORT_DECK = "short_deck", "the deck must name at least the {players} cards that are dealt"
    NOT_FOR_TALON = "not_for_talon", "{card} cannot be in the talon"
    BAD_HOUSE_RULE = "bad_house_rule", "the house rule {rule} is {english}, not {text}"
    UNFINISHED_DEAL = "unfinished_deal", "deal {deal} is not finished"
    OTHER_MATCH = "other_match", "a deal must have the match's players and house rules"
    WRONG_DEALER = "wrong_dealer", "seat {dealer} must deal, not seat {seat}"
    NOT_A_SEED = "not_a_seed", "rng must be a whole number or a random.Random, not {text}"
    NOT_AN_INTEGER = "not_an_integer", "{argument} must be a whole number, not {text}"
    NOT_HOUSE_RULES = "not_house_rules", "rules must be a HouseRules, not {text}"
