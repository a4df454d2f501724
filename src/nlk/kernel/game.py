"""Whole deals: both phases and the end."""

from nlk.kernel import collecting, shedding
from nlk.kernel.bits import first_from, lowest
from nlk.kernel.history import is_drawn, position_key, push, truncate
from nlk.kernel.jit import Array, Struct, inlined
from nlk.kernel.numbering import DRAW, KEEP, TAKE
from nlk.kernel.rng import random_member

ONGOING, LOST, DRAWN = 0, 1, 2


@inlined
def legal_moves(board: Struct) -> int:
    return collecting.legal_moves(board) if board.talon else shedding.legal_moves(board)


@inlined
def greedy_move(board: Struct) -> int:
    """The move of the bot ``greedy``."""
    moves = legal_moves(board)
    if board.talon:
        seats = moves & ~(1 << DRAW | 1 << KEEP)
        return first_from(seats, board.turn) if seats else lowest(moves)
    plain = moves & ~board.trumps & ~(1 << TAKE)
    return lowest(plain if plain else moves)


@inlined
def start_history(board: Struct, history: Struct) -> None:
    truncate(history, 0)
    history.moves = 0
    if not board.talon:
        push(history, position_key(board))


@inlined
def shed(board: Struct, history: Struct, move: int) -> int:
    """Make a move of phase 2, and say whether the deal is ONGOING, LOST or DRAWN."""
    return after_move(board, history, shedding.play(board, move))


@inlined
def after_move(board: Struct, history: Struct, set_aside: bool) -> int:
    """The second half of ``shed``: note the position, and see whether the deal is over."""
    if set_aside:
        truncate(history, 0)
    history.moves += 1
    if shedding.one_holder(board):
        return LOST
    key = position_key(board)
    if is_drawn(history, key, history.moves):
        return DRAWN
    push(history, key)
    return ONGOING


@inlined
def advance(board: Struct, history: Struct, move: int, rng: Array) -> int:
    """Make a move of either phase. A draw brings a random card of the talon."""
    if not board.talon:
        return shed(board, history, move)
    if move != DRAW:
        collecting.play(board, move)
    else:
        collecting.draw(board, random_member(rng, board.talon))
        if not board.talon:
            start_history(board, history)
    return ONGOING
