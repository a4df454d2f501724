"""The one way in which the search and self-play learn what a position is worth."""

import numpy as np

from nlk.engine.heads_up import ESCAPES, UNKNOWN
from nlk.engine.inputs import INPUTS, describe
from nlk.engine.network import LAYERS, NETWORK, build_network, predict
from nlk.engine.solver import CIRCLES, SOLVER, clear, distinct_moves, mover_fate
from nlk.engine.weights import Weights
from nlk.kernel import collecting, shedding
from nlk.kernel.bits import count, lowest
from nlk.kernel.board import BOARD, NO_CARD, SEATS, TAKE, in_play
from nlk.kernel.history import HISTORY, is_drawn, position_key
from nlk.kernel.jit import Array, Struct, copy, inlined, internal, new, struct

# Work is counted in nodes: one for a pass of the network, or for this many of the solver's.
SOLVER_NODES_PER_NODE = 32
# The solver is tried at a leaf with at most this many cards, for at most this many of its nodes.
LEAF_CARDS = 14
_LEAF_BUDGET = 256
LEAF_SLOTS = 1 << 16

# A network and its scratch memory. One thread at a time may use it.
EVALUATOR = struct(
    network=(NETWORK, 2),
    layers=LAYERS,
    inputs=INPUTS,
    nodes=np.int64,
    solve_up_to=np.int64,
    history=HISTORY,  # The deal's past, for the repetition rule.
    after=(BOARD, 2),
    spare_losses=(np.float32, SEATS),
    solver=SOLVER,
)


def new_evaluator(weights: Weights) -> Struct:
    ev = new(EVALUATOR)
    ev["network"], ev["solve_up_to"] = build_network(weights), LEAF_CARDS
    clear(ev["solver"], LEAF_SLOTS)
    return ev


@inlined
def choices(board: Struct) -> int:
    """The moves that are worth telling apart."""
    return collecting.legal_moves(board) if board.talon else distinct_moves(board)


@inlined
def impatience(board: Struct, history: Struct) -> float:
    """What to add to the log-odds of losing by taking, once no trick has ended for long.

    Players who each would rather take than beat can go on for thousands of moves.
    """
    return float(0.004 * max(0, history.length - 8 * count(board.holders)))


@inlined
def share_among(holders: int, losses: Array) -> None:
    for seat in range(SEATS):
        losses[seat] = (holders >> seat & 1) / count(holders)


@inlined
def copy_losses(source: Array, target: Array) -> None:
    for seat in range(SEATS):
        target[seat] = source[seat]


@internal
def evaluate(ev: Struct, board: Struct, losses: Array) -> bool:
    """Write each seat's expected share of the loss. True if that is exact."""
    if board.drawn != NO_CARD:
        _after_best_reply(ev, board, losses)
        return False
    ev.nodes += 1
    if shedding.one_holder(board):
        share_among(board.holders, losses)
        return True
    if count(board.holders) == 2 and count(in_play(board)) <= ev.solve_up_to:
        ev.solver.budget = _LEAF_BUDGET
        fate = mover_fate(board, ev.solver)
        ev.nodes += (_LEAF_BUDGET - ev.solver.budget) // SOLVER_NODES_PER_NODE
        if fate != UNKNOWN:
            mover = 1 << board.turn
            losers = board.holders ^ mover if fate == ESCAPES else mover
            share_among(board.holders if fate == CIRCLES else losers, losses)
            return True
    _estimate(ev, board, losses)
    return False


@internal
def evaluate_move(ev: Struct, board: Struct, move: int, losses: Array) -> bool:
    """Like ``evaluate``, after a move that is made on a copy, ``ev.after[0]``."""
    copy(board, ev.after[0])
    board, history = ev.after[0], ev.history
    if board.talon:
        collecting.play(board, move)
    else:
        shedding.play(board, move)
        if is_drawn(history, position_key(board), history.moves + 1):
            ev.nodes += 1
            share_among(board.holders, losses)
            return True
    return evaluate(ev, board, losses)


@internal
def best_move(
    ev: Struct, board: Struct, eagerness: float, value: Array, trial: Array
) -> tuple[int, bool]:
    """One move ahead: the move, and whether its ``value`` is exact. ``trial`` is scratch memory."""
    seat, moves = board.turn, choices(board)
    best, least, best_exact = lowest(moves), np.inf, False
    for _ in range(count(moves)):
        exact = evaluate_move(ev, board, lowest(moves), trial)
        cost = trial[seat]
        if lowest(moves) == TAKE and not exact:
            cost += cost * (1 - cost) * (eagerness + impatience(board, ev.history))
        if cost < least:
            best, least, best_exact = lowest(moves), cost, exact
            copy_losses(trial, value)
        moves &= moves - 1
    return best, best_exact


@internal
def _estimate(ev: Struct, board: Struct, losses: Array) -> None:
    describe(board, ev.inputs)
    predict(ev.network[ev.inputs.phase - 1], ev.inputs, ev.layers, losses)


@inlined
def _after_best_reply(ev: Struct, board: Struct, losses: Array) -> None:
    """The network knows no waiting card, so look at each place where it could go."""
    moves, least = collecting.legal_moves(board), 2.0
    while moves:
        copy(board, ev.after[1])
        collecting.play(ev.after[1], lowest(moves))
        _estimate(ev, ev.after[1], ev.spare_losses)
        ev.nodes += 1
        if ev.spare_losses[board.turn] < least:
            least = ev.spare_losses[board.turn]
            copy_losses(ev.spare_losses, losses)
        moves &= moves - 1
