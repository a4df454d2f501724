"""Between the rules library's objects and the kernel's numbers."""

from collections.abc import Iterable
from itertools import product
from typing import Any

import numpy as np

from nlk.kernel import shedding
from nlk.kernel.board import BOARD, DRAW, KEEP, NO_CARD, TAKE, VARIANTS
from nlk.kernel.game import shed, start_history
from nlk.kernel.jit import Array, Struct, compiled, new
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


def every_rule_set() -> list[HouseRules]:
    """Each combination of house rules, the default first."""
    combinations: Iterable[Any] = product(*CHOICES.values())
    return [HouseRules(*values) for values in combinations]


def empty_board(players: int, rules: HouseRules) -> Struct:
    board = new(BOARD)
    board["players"], board["drawn"] = players, NO_CARD
    board["house_rules"] = pack_rules(rules)
    return board


def pack(position: Position) -> Struct:
    board = empty_board(position.players, position.rules)
    board["turn"] = position.turn
    if isinstance(position, Collecting):
        board["talon"], board["holders"] = card_set(position.talon), (1 << position.players) - 1
        board["drawn"] = NUMBER_OF[position.drawn] if position.drawn else NO_CARD
        board["must_draw"] = position.must_draw
        under = board["under"]
        for seat, stack in enumerate(position.stacks):
            top = NO_CARD
            for card in stack:
                under[NUMBER_OF[card]], top = top, NUMBER_OF[card]
            board["hands"][seat], board["top"][seat] = card_set(stack), top
    else:
        board["hands"][: position.players] = [card_set(hand) for hand in position.hands]
        _begin(board, list(Suit).index(position.trump))
        board["table"], board["trick_size"] = card_set(position.table), position.trick_size
        board["played"] = min(position.played, 1 << 15)  # Fits; no trick's size is near it.
    return board


def pack_view(view: View, history: Struct) -> Struct:
    """The board of a deal that is not over. Its past goes into ``history``."""
    anchor, moves = view.recent()
    board = pack(anchor)
    numbers = np.array([NUMBER_OF[move] for move in moves], np.int64)
    _replay(board, history, numbers, view.shedding_moves)
    return board


@compiled
def _begin(board: Struct, trump: int) -> None:
    shedding.begin(board, trump)


@compiled
def _replay(board: Struct, history: Struct, moves: Array, shedding_moves: int) -> None:
    start_history(board, history)
    for move in moves:
        shed(board, history, move)
    history.moves = shedding_moves
