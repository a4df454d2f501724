"""Exact play for two holders, from any position.

A trick that was led while others still held cards can be long, and under ``take: lowest`` it can go
in circles. This searches such a trick to its end and leaves the rest to ``heads_up``.
"""

import numpy as np

from nlk.engine import heads_up
from nlk.engine.heads_up import ESCAPES, LOSES, UNKNOWN, leader_fate, renumber
from nlk.kernel import shedding
from nlk.kernel.bits import highest, lowest
from nlk.kernel.board import BOARD, TAKE, in_play, suit_of
from nlk.kernel.history import position_key
from nlk.kernel.jit import Struct, compiled, copy, inlined, internal, struct

CIRCLES = 3

_MAX_DEPTH = 2000
_FRAME = struct(moves=np.int64, key=np.int64)
# `stamp` is _FORCED, _NOT_FORCED, or the round in which no way was found so far.
_ENTRY = struct(key=np.int64, stamp=np.int64)
_FORCED, _NOT_FORCED = -1, -2
_SPREAD = 0x1B873593CC9E2D51
_WAYS = 4


MAX_SLOTS = 1 << 22
# 49 MB at most. Only the first `slots` of the tables are touched, and so only they take memory.
SOLVER = struct(
    budget=np.int64,  # The nodes that it may still spend.
    slots=np.int64,
    round=np.int64,
    lead_stack=(heads_up.FRAME, heads_up.MAX_DEPTH),
    boards=(BOARD, _MAX_DEPTH + 1),
    frames=(_FRAME, _MAX_DEPTH),
    leads=(np.int64, MAX_SLOTS),
    tricks=(_ENTRY, MAX_SLOTS // 4),
)


def clear(solver: Struct, slots: int) -> None:
    """Forget everything, and use this many slots, a power of two, from now on."""
    solver["slots"], solver["round"] = slots, 0
    solver["leads"][:slots] = 0
    solver["tricks"][: slots // 4].view(np.int64)[:] = 0


@inlined
def distinct_moves(board: Struct) -> int:
    """The legal moves of phase 2, less each card that plays just like a lower one in the hand."""
    moves = shedding.legal_moves(board)
    if board.take_lowest and board.trick_size > 2:  # Then ranks are compared across suits.
        return moves
    live, cards = in_play(board), moves & ~(1 << TAKE)
    rest = cards
    while rest:
        card = lowest(rest)
        lower = live & suit_of(card) & ((1 << card) - 1)
        if lower and cards >> highest(lower) & 1:
            moves ^= 1 << card
        rest &= rest - 1
    return moves


@compiled
def mover_fate(board: Struct, solver: Struct) -> int:
    """The mover ESCAPES or LOSES, play CIRCLES, or the budget left it UNKNOWN."""
    copy(board, solver.boards[0])
    forced = _can_force(solver, int(board.turn))
    if forced != LOSES or not board.take_lowest or board.count_played:
        return forced
    forced = _can_force(solver, lowest(board.holders ^ 1 << board.turn))
    return LOSES if forced == ESCAPES else CIRCLES if forced == LOSES else UNKNOWN


@internal
def _can_force(solver: Struct, seat: int) -> int:
    """ESCAPES if the seat can force its escape from ``solver.boards[0]``, LOSES if it cannot.

    A position that is met again within a round counts as no escape. That may be too hasty, so a
    round that did so and also proved something new is followed by another.
    """
    while True:
        solver.round += 1
        fate, assumed, learned = _search_round(solver, seat)
        if fate != LOSES or not (assumed and learned):
            return fate


@inlined
def _search_round(solver: Struct, seat: int) -> tuple[int, bool, bool]:
    boards, frames, now = solver.boards, solver.frames, solver.round
    depth, assumed, learned = 0, False, False
    while True:
        # Enter boards[depth].
        board, fate = boards[depth], UNKNOWN
        solver.budget -= 1
        if shedding.one_holder(board):
            fate = LOSES if board.hands[seat] else ESCAPES
        elif not board.table:
            mine, cards = renumber(board)
            fate = leader_fate(mine, cards, solver)
            if fate == UNKNOWN:
                return UNKNOWN, assumed, learned
            fate = fate if board.turn == seat else 1 - fate
        else:
            key = _goal_key(board, seat)
            entry = _entry(solver, key, now)
            if entry.key == key and (entry.stamp < 0 or entry.stamp == now):
                fate = ESCAPES if entry.stamp == _FORCED else LOSES
                assumed |= entry.stamp == now
            elif solver.budget < 0 or depth == _MAX_DEPTH:
                return UNKNOWN, assumed, learned
            else:
                entry.key, entry.stamp = key, now
                frames[depth].key, frames[depth].moves = key, distinct_moves(board)

        # Hand fates up the stack, until a position has another move to try.
        while fate != UNKNOWN:
            if depth == 0:
                return fate, assumed, learned
            depth -= 1
            frame = frames[depth]
            if frame.moves and (fate == ESCAPES) != (boards[depth].turn == seat):
                break
            entry = _entry(solver, frame.key, now)
            entry.key = frame.key
            entry.stamp = _FORCED if fate == ESCAPES else now if assumed else _NOT_FORCED
            learned |= fate == ESCAPES

        moves = frames[depth].moves
        plain = moves & ~boards[depth].trumps & ~(1 << TAKE)
        move = lowest(plain if plain else moves)
        frames[depth].moves = moves ^ 1 << move
        copy(boards[depth], boards[depth + 1])
        depth += 1
        shedding.play(boards[depth], move)


@inlined
def _goal_key(board: Struct, seat: int) -> int:
    """Tells apart all that an answer depends on, so that one table serves any deal."""
    setting = (lowest(board.trumps) * 2 + board.take_lowest) * 2 + board.count_played
    key: int = position_key(board) ^ (setting * 16 + seat + 1) * _SPREAD
    return key


@inlined
def _entry(solver: Struct, key: int, now: int) -> Struct:
    """The key's entry, or the one to give up for it: if possible, not one of this round."""
    table, first = solver.tricks, key >> 20 & (solver.slots // 4 - _WAYS)
    spare = first + (key & _WAYS - 1)
    for slot in range(first, first + _WAYS):
        if table[slot].key == key:
            return table[slot]
        if table[slot].stamp >= 0 and table[slot].stamp != now:
            spare = slot
    return table[spare]
