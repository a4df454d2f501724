"""Playouts: the network plays every seat, one move ahead. They are a check on the search."""

import numpy as np

from nlk.engine.network.weights import Weights
from nlk.engine.search.evaluator import best_move, copy_losses, new_evaluator, split_loss
from nlk.kernel.board import SEATS
from nlk.kernel.convert import pack_view
from nlk.kernel.game import ONGOING, advance, legal_moves
from nlk.kernel.jit import Array, Struct, compiled, new, struct
from nlk.kernel.rng import bernoulli, new_rng, random_member
from nlk.rules import View

# Phase 2 has no chance in it, so without a few random moves every playout would be the same.
RANDOM_MOVE_CHANCE = 0.02

_SCRATCH = struct(value=(np.float32, SEATS), candidate=(np.float32, SEATS))


def play_out(view: View, weights: Weights, times: int, seed: int = 0) -> Array:
    """A row of each seat's share of the loss for each playout, to the end or a solved ending."""
    evaluator, scratch, rng = new_evaluator(weights), new(_SCRATCH), new_rng(seed)
    losses = np.zeros((times, SEATS), np.float32)
    for row in losses:
        _play(evaluator, pack_view(view, evaluator["history"]), scratch, rng, row)
    return losses[:, : view.position.players]


@compiled
def _play(evaluator: Struct, board: Struct, scratch: Struct, rng: Array, losses: Array) -> None:
    while True:
        move, exact = best_move(evaluator, board, 0.0, scratch.value, scratch.candidate)
        if bernoulli(rng, RANDOM_MOVE_CHANCE):
            move = random_member(rng, legal_moves(board))
        elif exact:
            copy_losses(scratch.value, losses)
            return
        if advance(board, evaluator.history, move, rng) != ONGOING:
            split_loss(board.holders, losses)
            return
