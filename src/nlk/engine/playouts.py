"""The network playing by itself, one move ahead, as a check on the search."""

import numpy as np

from nlk.engine.evaluator import best_move, copy_losses, new_evaluator, share_among
from nlk.engine.weights import Weights
from nlk.kernel.board import SEATS
from nlk.kernel.convert import pack_view
from nlk.kernel.dice import happens, new_dice, pick
from nlk.kernel.game import GOING, advance, legal_moves
from nlk.kernel.jit import Array, Struct, compiled, new, struct
from nlk.rules import View

# Phase 2 has no chance in it, so without a few random moves every playout would be the same.
NOISE = 0.02

_SCRATCH = struct(value=(np.float32, SEATS), trial=(np.float32, SEATS))


def play_out(view: View, weights: Weights, times: int, seed: int = 0) -> Array:
    """A row of each seat's share of the loss for each playout, to the end or a solved ending."""
    ev, scratch, dice = new_evaluator(weights), new(_SCRATCH), new_dice(seed)
    losses = np.zeros((times, SEATS), np.float32)
    for row in losses:
        _play(ev, pack_view(view, ev["history"]), scratch, dice, row)
    return losses[:, : view.position.players]


@compiled
def _play(ev: Struct, board: Struct, scratch: Struct, dice: Array, losses: Array) -> None:
    while True:
        move, exact = best_move(ev, board, 0.0, scratch.value, scratch.trial)
        if happens(dice, NOISE):
            move = pick(dice, legal_moves(board))
        elif exact:
            copy_losses(scratch.value, losses)
            return
        if advance(board, ev.history, move, dice) != GOING:
            share_among(board.holders, losses)
            return
