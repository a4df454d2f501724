"""Exact play for two holders, from any position.

A trick that was led while others still held cards can be long, and under ``take: lowest`` it can go
in circles. This searches such a trick to its end, depth first with a transposition table, and
leaves the rest to ``heads_up``.
"""

import numpy as np

from nlk.engine.core import CIRCLES, ESCAPES, LOSES, MAX_SLOTS, UNKNOWN
from nlk.engine.solver import heads_up
from nlk.engine.solver.heads_up import outcome_for_leader, renumber
from nlk.kernel import shedding
from nlk.kernel.bits import highest, lowest
from nlk.kernel.board import BOARD, TAKE_LOWEST, TRICK_PLAYED, VARIANT_COUNT, in_play, suit_of
from nlk.kernel.history import position_key
from nlk.kernel.jit import Struct, compiled, copy, inlined, internal, struct
from nlk.kernel.numbering import TAKE

_MAX_DEPTH = 2000
_FRAME = struct(moves=np.int64, key=np.int64)
# `mark` is _FORCED, _NOT_FORCED, or the last iteration that found no escape from here.
_ENTRY = struct(key=np.int64, mark=np.int64)
_FORCED, _NOT_FORCED = -1, -2
_HASH_MULTIPLIER = 0x1B873593CC9E2D51
_BUCKET_SIZE = 4

# 49 MB at most. Only the first `slots` of the tables are touched, and so only they take memory.
SOLVER = struct(
    budget=np.int64,  # The nodes that it may still spend.
    slots=np.int64,
    iteration=np.int64,
    lead_stack=(heads_up.FRAME, heads_up.MAX_DEPTH),
    boards=(BOARD, _MAX_DEPTH + 1),
    frames=(_FRAME, _MAX_DEPTH),
    lead_table=(np.int64, MAX_SLOTS),  # The transposition table of `heads_up`.
    trick_table=(_ENTRY, MAX_SLOTS // 4),  # The one for positions in mid-trick.
)


@compiled
def clear_solver(solver: Struct, slots: int) -> None:
    """Empty the tables, and set their size. ``slots`` is a power of two, up to ``MAX_SLOTS``."""
    # Beyond their last size they are empty already, so a new solver's memory stays untouched.
    used, leads, tricks = solver.slots, solver.lead_table, solver.trick_table
    for slot in range(used):
        leads[slot] = 0
    for slot in range(used // 4):
        if tricks[slot].mark:  # Most of this table is never written, and so takes no memory.
            tricks[slot].key = tricks[slot].mark = 0
    solver.slots, solver.iteration = slots, 0


@inlined
def distinct_moves(board: Struct) -> int:
    """The legal moves of phase 2, less each card that plays just like a lower one in the hand."""
    moves = shedding.legal_moves(board)
    if board.house_rules & TAKE_LOWEST and board.trick_size > 2:  # Ranks compare across suits.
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


@internal
def outcome_for_mover(board: Struct, solver: Struct) -> int:
    """The mover ESCAPES or LOSES, play CIRCLES, or the budget left it UNKNOWN."""
    copy(board, solver.boards[0])
    forced = _can_force(solver, int(board.turn))
    can_circle = board.house_rules & (TAKE_LOWEST | TRICK_PLAYED) == TAKE_LOWEST
    if forced != LOSES or not can_circle:
        return forced
    forced = _can_force(solver, lowest(board.holders ^ 1 << board.turn))
    return LOSES if forced == ESCAPES else CIRCLES if forced == LOSES else UNKNOWN


@internal
def _can_force(solver: Struct, seat: int) -> int:
    """ESCAPES if the seat can force its escape from ``solver.boards[0]``, LOSES if it cannot.

    Within one iteration, a position that is met again counts as no escape. Later work may prove
    that wrong, so an iteration that met a cycle and also proved a new escape is run again.
    """
    while True:
        solver.iteration += 1
        outcome, met_cycle, proved_more = _search_iteration(solver, seat)
        if outcome != LOSES or not (met_cycle and proved_more):
            return outcome


@inlined
def _search_iteration(solver: Struct, seat: int) -> tuple[int, bool, bool]:
    boards, frames, iteration = solver.boards, solver.frames, solver.iteration
    depth, met_cycle, proved_more = 0, False, False
    while True:
        # Enter boards[depth].
        board, outcome = boards[depth], UNKNOWN
        solver.budget -= 1
        if shedding.one_holder(board):
            outcome = LOSES if board.hands[seat] else ESCAPES
        elif not board.table:
            mine, cards = renumber(board)
            outcome = outcome_for_leader(mine, cards, solver)
            if outcome == UNKNOWN:
                return UNKNOWN, met_cycle, proved_more
            outcome = outcome if board.turn == seat else 1 - outcome
        else:
            key = _table_key(board, seat)
            entry = _probe(solver, key, iteration)
            if entry.key == key and (entry.mark < 0 or entry.mark == iteration):
                outcome = ESCAPES if entry.mark == _FORCED else LOSES
                met_cycle |= entry.mark == iteration
            elif solver.budget < 0 or depth == _MAX_DEPTH:
                return UNKNOWN, met_cycle, proved_more
            else:
                entry.key, entry.mark = key, iteration
                frames[depth].key, frames[depth].moves = key, distinct_moves(board)

        # Pass outcomes up the stack, until a position has another move to try.
        while outcome != UNKNOWN:
            if depth == 0:
                return outcome, met_cycle, proved_more
            depth -= 1
            frame = frames[depth]
            if frame.moves and (outcome == ESCAPES) != (boards[depth].turn == seat):
                break
            entry = _probe(solver, frame.key, iteration)
            entry.key = frame.key
            entry.mark = _FORCED if outcome == ESCAPES else iteration if met_cycle else _NOT_FORCED
            proved_more |= outcome == ESCAPES

        moves = frames[depth].moves
        plain = moves & ~boards[depth].trumps & ~(1 << TAKE)
        move = lowest(plain if plain else moves)
        frames[depth].moves = moves ^ 1 << move
        copy(boards[depth], boards[depth + 1])
        depth += 1
        shedding.play(boards[depth], move)


@inlined
def _table_key(board: Struct, seat: int) -> int:
    """A hash of the position, trump, house rules and seat, so that one table serves any deal."""
    setting = lowest(board.trumps) << VARIANT_COUNT | board.house_rules
    key: int = position_key(board) ^ (setting * 16 + seat + 1) * _HASH_MULTIPLIER
    return key


@inlined
def _probe(solver: Struct, key: int, iteration: int) -> Struct:
    """The key's entry, or else one to replace: if possible, a guess of an earlier iteration."""
    table, first = solver.trick_table, key >> 20 & (solver.slots // 4 - _BUCKET_SIZE)
    victim = first + (key & _BUCKET_SIZE - 1)
    for slot in range(first, first + _BUCKET_SIZE):
        if table[slot].key == key:
            return table[slot]
        if table[slot].mark >= 0 and table[slot].mark != iteration:
            victim = slot
    return table[victim]
