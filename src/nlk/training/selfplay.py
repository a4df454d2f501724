"""Self-play in the kernel, which turns a network into examples for the next one.

Each seat makes the move after which the network likes its own chances best. An example's target is
the TD(λ) return: later values, blended, down to the solver's verdict or the real result.
A deal is decided in its last few hands, so its endings are played again, with some cards moved.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nlk.engine.network.inputs import INPUTS, encode
from nlk.engine.network.weights import Weights
from nlk.engine.search.evaluator import (
    best_move,
    copy_losses,
    evaluate,
    new_evaluator,
)
from nlk.kernel import collecting
from nlk.kernel.bits import count
from nlk.kernel.board import BOARD, NO_CARD, SEATS, ZOBRIST_KEYS
from nlk.kernel.convert import every_rule_set, pack_rules
from nlk.kernel.game import DRAWN, ONGOING, advance, greedy_move, legal_moves, start_history
from nlk.kernel.jit import Array, Struct, compiled, copy, inlined, new, struct, zeros
from nlk.kernel.rng import bernoulli, new_rng, random_below, random_member

# A deal that drags on is cut off here and valued by the network.
_MAX_STEPS = 2500
# After each deal, it is played again from where this many held cards.
_ENDINGS = (5, 4, 3)
# Every combination of house rules.
_RULE_SETS = np.array([pack_rules(rules) for rules in every_rule_set()])

_STEP = struct(
    value=(np.float32, SEATS),  # Of this position.
    best_next=(np.float32, SEATS),  # Of the position after the best move.
    followed=np.bool_,  # Whether that move was made.
    exact=np.bool_,
    studied=np.bool_,  # Whether the learner's value of this position is used and taught.
)


class Settings(NamedTuple):
    trace: float  # The λ of TD(λ): over a lap of the table in phase 2, and a move in phase 1.
    take_penalty: float = 0.0  # Taking seems this much worse. It gets a new network's deals to end.
    explore: float = 0.01  # The chance of a random move.
    mixed: float = 0.2  # The share of deals in which `greedy` or a past network holds some seats.
    generous: float = 0.3  # The share in which some seats give whenever they can.
    house_rules: float = 0.3  # The share of deals whose house rules are picked at random.
    keep: float = 0.5  # The share of phase 2's positions that become examples, as many are alike.
    alone: bool = False  # The learner has one seat and learns only to beat the past network.


_DEAL = struct(
    boards=(BOARD, _MAX_STEPS + 1),
    steps=(_STEP, _MAX_STEPS + 1),
    endings=(BOARD, SEATS + 1),  # The last deal's first position with each number of holders.
    losses=(np.float32, SEATS),
    rng=(np.uint64, 1),
    draws=np.int64,
)


@dataclass(frozen=True)
class Examples:
    """``targets`` are in the order of the inputs' seats."""

    inputs: Array
    targets: Array
    deals: int
    moves: int
    draws: int


def play_deals(
    weights: Weights, past: Weights, settings: Settings, seed: int, size: int
) -> Examples:
    """Play whole deals until they have given at least ``size`` examples."""
    learner, rival, deal = new_evaluator(weights), new_evaluator(past), new(_DEAL)
    deal["rng"] = new_rng(seed)
    room = size + (1 + len(_ENDINGS)) * _MAX_STEPS
    inputs, targets = zeros(room, INPUTS), np.zeros((room, SEATS), np.float32)
    filled = deals = moves = 0
    while filled < size:
        filled, played = _play_some(learner, rival, deal, settings, inputs, targets, filled)
        deals, moves = deals + 1, moves + played
    return Examples(inputs[:filled], targets[:filled], deals, moves, int(deal["draws"]))


@compiled
def _play_some(
    learner: Struct,
    rival: Struct,
    deal: Struct,
    settings: Settings,
    inputs: Array,
    targets: Array,
    filled: int,
) -> tuple[int, int]:
    moves = 0
    for holders in (0, *_ENDINGS):
        if holders == 0:
            _deal(deal, settings)
        elif not _go_back(deal, holders):
            continue
        last = _play(learner, rival, deal, settings)
        moves += last
        returns = deal.losses
        copy_losses(deal.steps[last - 1].best_next, returns)
        for at in range(last - 1, -1, -1):
            step, board = deal.steps[at], deal.boards[at]
            for seat in range(SEATS):
                if step.exact:
                    returns[seat] = step.value[seat]
                elif not step.followed:  # What came after says nothing about good play here.
                    returns[seat] = step.best_next[seat]
            if not step.studied:
                continue
            if board.drawn == NO_CARD and (board.talon or bernoulli(deal.rng, settings.keep)):
                encode(board, inputs[filled])
                for wait in range(inputs[filled].holders):
                    targets[filled, wait] = returns[inputs[filled].seat[wait]]
                filled += 1
            # A learner who is alone studies only one position a lap.
            a_lap = 1 if board.talon or settings.alone else count(board.holders)
            trace = settings.trace ** (1 / a_lap)
            for seat in range(SEATS):
                returns[seat] += (1 - trace) * (step.value[seat] - returns[seat])
    return filled, moves


@inlined
def _deal(deal: Struct, settings: Settings) -> None:
    board, rng = deal.boards[0], deal.rng
    varied = bernoulli(rng, settings.house_rules)
    board.house_rules = _RULE_SETS[random_below(rng, len(_RULE_SETS))] if varied else 0
    collecting.deal(board, 4 + random_below(rng, 6), rng)
    for holders in range(SEATS + 1):
        deal.endings[holders].holders = 0


@inlined
def _go_back(deal: Struct, holders: int) -> bool:
    """Start from an ending of the last deal, if it had one, with a few cards in other hands."""
    board, rng = deal.boards[0], deal.rng
    copy(deal.endings[holders], board)
    if not board.holders:
        return False
    for _ in range(1 + random_below(rng, 6)):
        giver, taker = random_member(rng, board.holders), random_member(rng, board.holders)
        if count(board.hands[giver]) > 1:
            card = random_member(rng, board.hands[giver])
            for seat in (giver, taker):
                board.hands[seat] ^= 1 << card
                board.key ^= ZOBRIST_KEYS[seat, card]  # The solver's table outlasts a deal.
    return True


@inlined
def _play(learner: Struct, rival: Struct, deal: Struct, settings: Settings) -> int:
    """Play on from ``deal.boards[0]`` into the boards and steps, and count the moves."""
    boards, steps, rng = deal.boards, deal.steps, deal.rng
    start_history(boards[0], learner.history)
    strangers = random_below(rng, 1 << SEATS) if bernoulli(rng, settings.mixed) else 0
    greedy = strangers if bernoulli(rng, 0.5) else 0
    generous = random_below(rng, 1 << SEATS) | random_below(rng, 1 << SEATS)
    generous *= bernoulli(rng, settings.generous)
    if settings.alone:
        strangers, greedy, generous = ~(1 << random_member(rng, boards[0].holders)), 0, 0
    steps[0].studied = not settings.alone
    steps[0].exact = evaluate(learner, boards[0], steps[0].value)

    for at in range(_MAX_STEPS):
        board, step = boards[at], steps[at]
        if not board.talon and not deal.endings[count(board.holders)].holders:
            copy(board, deal.endings[count(board.holders)])
        move, exact = greedy_move(board), False
        if strangers >> board.turn & 1 and not greedy >> board.turn & 1:
            move, exact = best_move(rival, board, 0.0, step.best_next, deal.losses)
        # To a learner who is alone, the others' moves are simply what happens.
        given = settings.alone and strangers >> board.turn & 1 == 1
        steps[at + 1].studied, best = not given, move
        if not given:
            best, exact = best_move(
                learner, board, settings.take_penalty, step.best_next, deal.losses
            )
        if not (strangers | (generous if board.talon else 0)) >> board.turn & 1:
            move = (
                random_member(rng, legal_moves(board)) if bernoulli(rng, settings.explore) else best
            )
        step.followed = move == best

        copy(board, boards[at + 1])
        state = advance(boards[at + 1], learner.history, move, rng)
        if state != ONGOING:
            deal.draws += state == DRAWN
            return at + 1
        if step.followed and boards[at + 1].talon == board.talon:
            copy_losses(step.best_next, steps[at + 1].value)
            steps[at + 1].exact = exact
        else:
            steps[at + 1].exact = evaluate(learner, boards[at + 1], steps[at + 1].value)
    return _MAX_STEPS
