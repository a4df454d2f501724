"""Observations and actions as numbers. ``docs/research.md`` lays them out.

Seats are counted from the observer. A board has no talon order, so no observation can have it.
"""

import operator
from typing import SupportsIndex

import numpy as np

from nlk.kernel import board as kernel
from nlk.kernel.bits import bit_unpacker, lowest
from nlk.kernel.board import CARDS, NO_CARD, VARIANT_COUNT
from nlk.kernel.convert import CARD_AT, NUMBER_OF, pack
from nlk.kernel.game import legal_moves
from nlk.kernel.jit import Array, Struct, compiled, inlined
from nlk.kernel.shedding import progress, top_card
from nlk.rules import Draw, Give, Keep, Move, NlkError, Take, View

TAKE, DRAW, KEEP, GIVE = 52, 53, 54, 55
ACTIONS = GIVE + 8
_SEATLESS: tuple[Move, ...] = (*CARD_AT, Take(), Draw(), Keep())
_FACTS = 8 + VARIANT_COUNT

unpack_cards, unpack_actions = bit_unpacker(CARDS), bit_unpacker(ACTIONS)


def observation_size(players: int) -> int:
    return CARDS * (players + 4) + players + _FACTS


def observe(view: View, seat: int | None = None) -> Array:
    """What a seat sees, by default the mover."""
    seen = np.zeros(observation_size(view.position.players), np.uint8)
    _observe(pack(view.position), view.turn if seat is None else seat, seen)
    return seen


def action_of(view: View, move: Move) -> int:
    if isinstance(move, Give):
        return GIVE + (move.seat - view.turn - 1) % view.position.players
    return DRAW if isinstance(move, Draw) else KEEP if move == Keep() else NUMBER_OF[move]


def move_of(view: View, action: SupportsIndex) -> Move:
    """The move that an action stands for. Whether it is legal is for the rules to say."""
    players = view.position.players
    try:
        number = operator.index(action)
    except TypeError:
        raise NlkError(f"an action is a whole number, not {action!r}") from None
    if not 0 <= number < GIVE + players - 1:
        raise NlkError(
            f"with {players} players an action is 0 to {GIVE + players - 2}, not {number}"
        )
    return _SEATLESS[number] if number < GIVE else Give((view.turn + 1 + number - GIVE) % players)


def legal_mask(view: View) -> Array:
    mask = np.zeros(ACTIONS, np.int8)
    mask[[action_of(view, move) for move in view.legal_moves()]] = 1
    return mask


@inlined
def legal_actions(board: Struct) -> int:
    moves = legal_moves(board)
    if not board.talon:
        return moves
    seats, after = moves & ((1 << kernel.DRAW) - 1), board.turn + 1
    relative = (seats >> after | seats << (board.players - after)) & ((1 << board.players) - 1)
    actions: int = (moves >> kernel.DRAW) << DRAW | relative << GIVE
    return actions


@inlined
def kernel_move(board: Struct, action: int) -> int:
    if action >= GIVE:
        return int((board.turn + 1 + action - GIVE) % board.players)
    return action - DRAW + kernel.DRAW if action >= DRAW else action


@inlined
def write_observation(board: Struct, seat: int, row: Array) -> None:
    """The row must be all zeros."""
    players = int(board.players)
    trick, talon, depth, drawn = (
        CARDS * players,
        CARDS * (players + 1),
        CARDS * (players + 2),
        CARDS * (players + 3),
    )
    for wait in range(players):
        other = seat + wait - players * (seat + wait >= players)
        unpack_cards(row, CARDS * wait, board.hands[other])
        card, under = int(board.top[other]) if board.talon else NO_CARD, 1
        while card != NO_CARD:
            row[depth + card] = under
            card, under = int(board.under[card]), under + 1
    unpack_cards(row, trick, board.table)
    unpack_cards(row, talon, board.talon)
    if board.table:
        row[depth + top_card(board)] = 1
    if board.drawn != NO_CARD:
        row[drawn + board.drawn] = 1
    row[drawn + CARDS + board.turn - seat + players * (board.turn < seat)] = 1
    facts = drawn + CARDS + players
    if not board.talon:
        row[facts + lowest(board.trumps)] = row[facts + 4] = 1
        row[facts + 6], row[facts + 7] = board.trick_size, progress(board)
    row[facts + 5] = board.must_draw
    for variant in range(VARIANT_COUNT):
        row[facts + 8 + variant] = board.house_rules >> variant & 1


@compiled
def _observe(board: Struct, seat: int, row: Array) -> None:
    write_observation(board, seat, row)
