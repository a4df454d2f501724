"""From the rules library's positions to boards, by way of the numbers that ``numbering`` makes."""

from collections.abc import Iterable
from itertools import product
from typing import Any

import numpy as np

from nlk.kernel import collecting, shedding
from nlk.kernel.bits import lowest
from nlk.kernel.board import BOARD, NO_CARD
from nlk.kernel.game import shed, start_history
from nlk.kernel.jit import Array, Struct, compiled, internal, new, wipe
from nlk.kernel.numbering import pack_rules, position_numbers
from nlk.rules import HouseRules, Position
from nlk.rules.house_rules import CHOICES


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
    board = new(BOARD)
    read_position(np.array(position_numbers(position), np.int64), board)
    return board


@compiled
def read_position(numbers: Array, board: Struct) -> int:
    """Fill in a board from ``position_numbers``, and return how many numbers that took."""
    wipe(board)
    board.players, board.house_rules, board.turn = numbers[0], numbers[1], numbers[2]
    board.talon, board.drawn = numbers[3], NO_CARD
    if not board.talon:
        for seat in range(board.players):
            board.hands[seat] = numbers[8 + seat]
        shedding.begin(board, numbers[4])
        board.table, board.trick_size, board.played = numbers[5], numbers[6], numbers[7]
        return int(8 + board.players)
    if numbers[4]:
        board.drawn = lowest(numbers[4])
    board.must_draw, board.holders, at = numbers[5] != 0, (1 << board.players) - 1, 6
    for seat in range(board.players):
        board.top[seat] = NO_CARD
        for place in range(numbers[at]):
            collecting.put(board, seat, numbers[at + 1 + place])
        at += 1 + numbers[at]
    return at


@internal
def read_view(numbers: Array, board: Struct, history: Struct) -> None:
    """Fill in the board and the past of a deal that is not over, from ``view_numbers``."""
    at = read_position(numbers, board)
    start_history(board, history)
    for move in range(numbers[at + 1]):
        shed(board, history, numbers[at + 2 + move])
    history.moves = numbers[at]
