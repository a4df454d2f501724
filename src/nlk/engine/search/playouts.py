"""Playouts: the network plays every seat, one move ahead. They are a check on the search."""

import numpy as np

from nlk.engine.search.evaluator import best_move, split_loss
from nlk.kernel.board import SEATS
from nlk.kernel.game import ONGOING, advance, legal_moves
from nlk.kernel.jit import Struct, internal, struct
from nlk.kernel.rng import bernoulli, random_member

# Phase 2 has no chance in it, so without a few random moves every playout would be the same.
RANDOM_MOVE_CHANCE = 0.02

PLAYOUT = struct(rng=(np.uint64, 1), value=(np.float32, SEATS), candidate=(np.float32, SEATS))


@internal
def play(evaluator: Struct, board: Struct, playout: Struct, max_nodes: int) -> None:
    """Play to the end, a solved ending or ``max_nodes``. ``playout.value`` gets the losses."""
    while True:
        move, exact = best_move(evaluator, board, 0.0, playout.value, playout.candidate)
        if evaluator.nodes >= max_nodes:
            return
        if bernoulli(playout.rng, RANDOM_MOVE_CHANCE):
            move = random_member(playout.rng, legal_moves(board))
        elif exact:
            return
        if advance(board, evaluator.history, move, playout.rng) != ONGOING:
            split_loss(board.holders, playout.value)
            return
