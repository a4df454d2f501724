"""The one way in which the search and self-play learn what a position is worth."""

import numpy as np

from nlk.engine.core import CIRCLES, ESCAPES, LEAF_SLOTS, SOLVER_NODES_PER_NODE, UNKNOWN
from nlk.engine.network.forward import LAYERS, NETWORK, build_network, predict
from nlk.engine.network.inputs import INPUTS, encode
from nlk.engine.network.weights import Weights
from nlk.engine.solver.tricks import SOLVER, distinct_moves, outcome_for_mover
from nlk.kernel import collecting, shedding
from nlk.kernel.bits import count, lowest
from nlk.kernel.board import BOARD, NO_CARD, SEATS, in_play
from nlk.kernel.history import HISTORY, is_drawn, position_key
from nlk.kernel.jit import Array, Struct, copy, inlined, internal, new, struct
from nlk.kernel.numbering import TAKE

# The solver is tried at a leaf with at most this many cards, for at most this many of its nodes.
LEAF_CARDS = 14
_LEAF_BUDGET = 256

# A network and its scratch memory. One thread at a time may use it.
EVALUATOR = struct(
    network=(NETWORK, 2),  # One for each phase.
    layers=LAYERS,
    inputs=INPUTS,
    nodes=np.int64,  # The work done so far.
    max_solver_cards=np.int64,  # LEAF_CARDS, or 0 to use the network alone.
    strangers=np.int64,  # The set of seats that are not expected to play as the network does.
    history=HISTORY,  # The deal's past, for the repetition rule.
    scratch_boards=(BOARD, 2),
    scratch_losses=(np.float32, SEATS),
    solver=SOLVER,
)


def new_evaluator(weights: Weights) -> Struct:
    evaluator = new(EVALUATOR)
    evaluator["network"], evaluator["max_solver_cards"] = build_network(weights), LEAF_CARDS
    evaluator["solver"]["slots"] = LEAF_SLOTS
    return evaluator


@inlined
def candidate_moves(board: Struct) -> int:
    """The legal moves, less those that are equivalent to another."""
    return collecting.legal_moves(board) if board.talon else distinct_moves(board)


@inlined
def stalling_penalty(board: Struct, history: Struct) -> float:
    """What to add to the log-odds of losing by taking, once no trick has ended for long.

    Players who each would rather take than beat can go on for thousands of moves.
    """
    return float(0.004 * max(0, history.length - 8 * count(board.holders)))


@inlined
def split_loss(holders: int, losses: Array) -> None:
    """Share one loss equally among a set of seats."""
    for seat in range(SEATS):
        losses[seat] = (holders >> seat & 1) / count(holders)


@inlined
def copy_losses(source: Array, target: Array) -> None:
    for seat in range(SEATS):
        target[seat] = source[seat]


@internal
def evaluate(evaluator: Struct, board: Struct, losses: Array) -> bool:
    """Write each seat's expected share of the loss. True if that is exact."""
    if board.drawn != NO_CARD:
        value_with_drawn_card(evaluator, board, losses)
        return False
    evaluator.nodes += 1
    if shedding.one_holder(board):
        split_loss(board.holders, losses)
        return True
    if count(board.holders) == 2 and count(in_play(board)) <= evaluator.max_solver_cards:
        evaluator.solver.budget = _LEAF_BUDGET
        outcome = outcome_for_mover(board, evaluator.solver)
        evaluator.nodes += (_LEAF_BUDGET - evaluator.solver.budget) // SOLVER_NODES_PER_NODE
        if outcome != UNKNOWN:
            mover = 1 << board.turn
            losers = board.holders ^ mover if outcome == ESCAPES else mover
            split_loss(board.holders if outcome == CIRCLES else losers, losses)
            return True
    network_value(evaluator, board, losses)
    return False


@internal
def evaluate_move(evaluator: Struct, board: Struct, move: int, losses: Array) -> bool:
    """Like ``evaluate``, for the position after a move. ``board`` stays as it is."""
    copy(board, evaluator.scratch_boards[0])
    board, history = evaluator.scratch_boards[0], evaluator.history
    if board.talon:
        collecting.play(board, move)
    else:
        shedding.play(board, move)
        if is_drawn(history, position_key(board), history.moves + 1):
            evaluator.nodes += 1
            split_loss(board.holders, losses)
            return True
    return evaluate(evaluator, board, losses)


@internal
def best_move(
    evaluator: Struct, board: Struct, take_penalty: float, value: Array, scratch: Array
) -> tuple[int, bool]:
    """The best move by a one-ply search, and whether what it wrote to ``value`` is exact.

    ``take_penalty`` is added to the log-odds of losing by taking.
    """
    seat, moves = board.turn, candidate_moves(board)
    best, least, best_exact = lowest(moves), np.inf, False
    for _ in range(count(moves)):
        exact = evaluate_move(evaluator, board, lowest(moves), scratch)
        cost = scratch[seat]
        if lowest(moves) == TAKE and not exact:
            cost += cost * (1 - cost) * (take_penalty + stalling_penalty(board, evaluator.history))
        if cost < least:
            best, least, best_exact = lowest(moves), cost, exact
            copy_losses(scratch, value)
        moves &= moves - 1
    return best, best_exact


@internal
def network_value(evaluator: Struct, board: Struct, losses: Array) -> None:
    """The network's own estimate, for a board on which no drawn card waits."""
    encode(board, evaluator.strangers, evaluator.inputs)
    predict(
        evaluator.network[evaluator.inputs.phase - 1], evaluator.inputs, evaluator.layers, losses
    )


@inlined
def value_with_drawn_card(evaluator: Struct, board: Struct, losses: Array) -> None:
    """The network has no input for a drawn card, so use the best place where the card can go."""
    moves, least = collecting.legal_moves(board), 2.0
    while moves:
        copy(board, evaluator.scratch_boards[1])
        collecting.play(evaluator.scratch_boards[1], lowest(moves))
        network_value(evaluator, evaluator.scratch_boards[1], evaluator.scratch_losses)
        evaluator.nodes += 1
        if evaluator.scratch_losses[board.turn] < least:
            least = evaluator.scratch_losses[board.turn]
            copy_losses(evaluator.scratch_losses, losses)
        moves &= moves - 1
