"""Whole deals: both phases and the end."""

from nlk.kernel import collecting, shedding
from nlk.kernel.bits import first_from, lowest
from nlk.kernel.board import DRAW, KEEP, TAKE
from nlk.kernel.dice import pick
from nlk.kernel.history import forget, is_drawn, position_key, remember
from nlk.kernel.jit import Array, Struct, inlined

GOING, LOST, DRAWN = 0, 1, 2


@inlined
def legal_moves(board: Struct) -> int:
    return collecting.legal_moves(board) if board.talon else shedding.legal_moves(board)


@inlined
def greedy_move(board: Struct) -> int:
    moves = legal_moves(board)
    if board.talon:
        seats = moves & ~(1 << DRAW | 1 << KEEP)
        return first_from(seats, board.turn) if seats else lowest(moves)
    plain = moves & ~board.trumps & ~(1 << TAKE)
    return lowest(plain if plain else moves)


@inlined
def start_history(board: Struct, history: Struct) -> None:
    forget(history, 0)
    history.moves = 0
    if not board.talon:
        remember(history, position_key(board))


@inlined
def shed(board: Struct, history: Struct, move: int) -> int:
    """Make a move of phase 2, and say whether the deal is GOING, LOST or DRAWN."""
    if shedding.play(board, move):
        forget(history, 0)
    history.moves += 1
    if shedding.one_holder(board):
        return LOST
    key = position_key(board)
    if is_drawn(history, key, history.moves):
        return DRAWN
    remember(history, key)
    return GOING


@inlined
def advance(board: Struct, history: Struct, move: int, dice: Array) -> int:
    """Make a move of either phase. The dice stand in for the talon's order."""
    if not board.talon:
        return shed(board, history, move)
    if move != DRAW:
        collecting.play(board, move)
    else:
        collecting.draw(board, pick(dice, board.talon))
        if not board.talon:
            start_history(board, history)
    return GOING
