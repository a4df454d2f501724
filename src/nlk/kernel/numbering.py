"""Cards, moves and positions as the kernel's numbers. This needs only the standard library.

A position goes to compiled code as a list of integers, which ``convert`` reads.
"""

from collections.abc import Iterable

from nlk.rules import (
    Card,
    Collecting,
    Draw,
    Give,
    HouseRules,
    Keep,
    Move,
    Position,
    Suit,
    Take,
    View,
)
from nlk.rules.cards import CARDS
from nlk.rules.house_rules import CHOICES

# A move of phase 2 is a card or TAKE. In phase 1 it is the seat to give to, DRAW or KEEP.
TAKE = 52
DRAW = 9
KEEP = 10

# Every value of a house rule other than its default. Each is one bit of ``board.house_rules``.
VARIANTS = tuple((rule, value) for rule, values in CHOICES.items() for value in values[1:])

CARD_AT = tuple(CARDS.values())
_SHEDDING_MOVES: tuple[Move, ...] = (*CARD_AT, Take())
_COLLECTING_MOVES: dict[int, Move] = {
    **{seat: Give(seat) for seat in range(DRAW)},
    DRAW: Draw(),
    KEEP: Keep(),
}
NUMBER_OF: dict[Move, int] = {
    **{move: number for number, move in enumerate(_SHEDDING_MOVES)},
    **{move: number for number, move in _COLLECTING_MOVES.items()},
}
assert NUMBER_OF[Take()] == TAKE


def move_at(number: int, position: Position) -> Move:
    return (_COLLECTING_MOVES if isinstance(position, Collecting) else _SHEDDING_MOVES)[number]


def card_set(cards: Iterable[Card]) -> int:
    return sum([1 << NUMBER_OF[card] for card in cards])


def pack_rules(rules: HouseRules) -> int:
    """House rules as a set of ``VARIANTS``."""
    return sum((getattr(rules, rule) == value) << bit for bit, (rule, value) in enumerate(VARIANTS))


def position_numbers(position: Position) -> list[int]:
    """What ``convert.read_position`` reads. The talon is empty exactly in phase 2."""
    numbers = [position.players, pack_rules(position.rules), position.turn]
    if isinstance(position, Collecting):
        drawn = card_set([position.drawn] if position.drawn else [])
        numbers += [card_set(position.talon), drawn, position.must_draw]
        for stack in position.stacks:
            numbers += [len(stack), *[NUMBER_OF[card] for card in stack]]
        return numbers
    played = min(position.played, 1 << 15)  # Fits; no trick's size is near it.
    trick = card_set(position.table), position.trick_size, played
    return [*numbers, 0, list(Suit).index(position.trump), *trick, *map(card_set, position.hands)]


def view_numbers(view: View) -> list[int]:
    """What ``convert.read_view`` reads: an earlier position, and the moves since."""
    anchor, moves = view.recent()
    since = [NUMBER_OF[move] for move in moves]
    return [*position_numbers(anchor), view.shedding_moves, len(since), *since]
