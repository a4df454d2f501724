"""Self-play, which turns a network into training examples for the next one.

An example is a position with a target for each seat's share of the loss. The target is the TD(λ)
return: a blend of the network's values of later positions, down to the solver's verdict or the real
result. A deal is decided among its last few holders, so those endings are played more than once.
"""

from dataclasses import dataclass

import numpy as np

from nlk.engine.network.inputs import INPUTS, encode
from nlk.engine.network.weights import Weights
from nlk.engine.search.evaluator import copy_losses, new_evaluator
from nlk.kernel.bits import count
from nlk.kernel.board import NO_CARD, SEATS
from nlk.kernel.jit import Array, Struct, compiled, inlined, new, zeros
from nlk.kernel.rng import bernoulli, new_rng
from nlk.training.episode import (
    EPISODE,
    MAX_STEPS,
    Settings,
    play_episode,
    start_from_ending,
    start_from_new_deal,
)

# After each deal, it is played again from where this many players held cards.
_REPLAYED_ENDINGS = (5, 4, 3)


@dataclass(frozen=True)
class Examples:
    """What a round of self-play gives the learner.

    Attributes:
        inputs: A position for each example, as the network's ``INPUTS``.
        targets: Each holder's share of the loss, counted from the mover as in the inputs.
        deals: The deals that were dealt.
        moves: The moves made, in those deals and in their replayed endings.
        draws: How many of the deals and endings were drawn.
    """

    inputs: Array
    targets: Array
    deals: int
    moves: int
    draws: int


def play_deals(
    weights: Weights, past: Weights, settings: Settings, seed: int, size: int
) -> Examples:
    """Play whole deals until they have given at least ``size`` examples."""
    learner, opponent, episode = new_evaluator(weights), new_evaluator(past), new(EPISODE)
    episode["rng"] = new_rng(seed)
    room = size + (1 + len(_REPLAYED_ENDINGS)) * MAX_STEPS
    inputs, targets = zeros(room, INPUTS), np.zeros((room, SEATS), np.float32)
    filled = deals = moves = 0
    while filled < size:
        filled, played = _play_deal(learner, opponent, episode, settings, inputs, targets, filled)
        deals, moves = deals + 1, moves + played
    return Examples(inputs[:filled], targets[:filled], deals, moves, int(episode["draws"]))


@compiled
def _play_deal(
    learner: Struct,
    past: Struct,
    episode: Struct,
    settings: Settings,
    inputs: Array,
    targets: Array,
    filled: int,
) -> tuple[int, int]:
    """Add the examples of one deal and its endings. Returns the rows filled, and the moves made."""
    moves = 0
    for holders in (0, *_REPLAYED_ENDINGS):
        if holders == 0:
            start_from_new_deal(episode, settings)
        elif not start_from_ending(episode, holders):
            continue
        length = play_episode(learner, past, episode, settings)
        filled = _add_examples(episode, length, settings, inputs, targets, filled)
        moves += length
    return filled, moves


@inlined
def _add_examples(
    episode: Struct, length: int, settings: Settings, inputs: Array, targets: Array, filled: int
) -> int:
    """Compute the returns from the last move back to the first. Returns the rows filled."""
    returns = episode.scratch
    copy_losses(episode.steps[length - 1].best_next, returns)
    for at in range(length - 1, -1, -1):
        step, board = episode.steps[at], episode.boards[at]
        if step.exact:
            copy_losses(step.value, returns)
        elif not step.on_policy:  # What followed another move says nothing about the best one.
            copy_losses(step.best_next, returns)
        if not step.trained:
            continue
        if board.drawn == NO_CARD and (board.talon or bernoulli(episode.rng, settings.sample_rate)):
            encode(board, inputs[filled])
            for holder in range(inputs[filled].holders):
                targets[filled, holder] = returns[inputs[filled].seat[holder]]
            filled += 1
        # An exploiter trains on only one position a lap.
        steps_a_lap = 1 if board.talon or settings.exploiter else count(board.holders)
        td_lambda = settings.td_lambda ** (1 / steps_a_lap)
        for seat in range(SEATS):
            returns[seat] += (1 - td_lambda) * (step.value[seat] - returns[seat])
    return filled
