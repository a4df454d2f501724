"""One episode of self-play in the kernel, from any position until its outcome is all but decided.

The learner makes the move after which its network gives it the least chance to lose. It plays
either every seat, or one seat among strangers.
"""

from typing import NamedTuple

import numpy as np

from nlk.engine.search.evaluator import best_move, copy_losses, evaluate, split_loss
from nlk.kernel import shedding
from nlk.kernel.board import BOARD, SEATS
from nlk.kernel.game import DRAWN, ONGOING, advance, after_move, legal_moves, start_history
from nlk.kernel.jit import Array, Struct, copy, inlined, struct
from nlk.kernel.rng import bernoulli, random_member
from nlk.training.habits import Habits, habitual_move

# An episode that drags on is cut off here and valued by the network.
MAX_STEPS = 2500
# With less `doubt` than this a position is decided, and at each such move the episode may end.
_DECIDED, _CHANCE_TO_END = 0.02, 0.15


class Settings(NamedTuple):
    """How a task of self-play is played and turned into examples.

    Attributes:
        td_lambda: The λ of TD(λ), for one move in phase 1 and for one lap of the table in phase 2.
        take_penalty: Added to the log-odds of losing by taking. Without it, an untrained network's
            deals hardly ever end.
        epsilon: The chance that the learner makes a random move.
        house_rules_share: The share of deals whose house rules are picked at random.
        whole_share: The share of episodes that go on to the end though they seem decided, so that
            a false certainty is found out.
        among_strangers: The learner has one seat, and strangers have the others.
        habits: The strangers' habits.
    """

    td_lambda: float
    take_penalty: float = 0.0
    epsilon: float = 0.02
    house_rules_share: float = 0.3
    whole_share: float = 0.1
    among_strangers: bool = False
    habits: Habits = Habits()


# What the learner made of one position.
STEP = struct(
    value=(np.float32, SEATS),  # Its value of the position.
    best_next=(np.float32, SEATS),  # On its own turn, its value of its best move.
    explored=np.bool_,  # Whether it then made another move, at random.
    exact=np.bool_,  # Whether `value` is the solver's, or the deal's result.
)
EPISODE = struct(
    boards=(BOARD, MAX_STEPS + 1),
    steps=(STEP, MAX_STEPS + 1),
    scratch=(np.float32, SEATS),
    rng=(np.uint64, 1),
    draws=np.int64,  # How many episodes have been drawn so far.
)


@inlined
def doubt(value: Array, strangers: int) -> float:
    """How open the learner's fate is: 0 if it is sure, and near 1 if anything may happen."""
    total = 0.0
    for seat in range(SEATS):
        if not strangers >> seat & 1:
            total += value[seat] * (1 - value[seat])
    return 4 * total if strangers else total


@inlined
def play_episode(learner: Struct, stranger: Struct, episode: Struct, settings: Settings) -> int:
    """Play on from ``episode.boards[0]``, with ``stranger`` in the seats of ``learner.strangers``.

    Returns the moves made. There is a board and a step for each, and one more for the end.
    """
    boards, steps, rng = episode.boards, episode.steps, episode.rng
    start_history(boards[0], learner.history)
    start_history(boards[0], stranger.history)
    steps[0].exact = evaluate(learner, boards[0], steps[0].value)
    is_whole = bernoulli(rng, settings.whole_share)

    for at in range(MAX_STEPS):
        board, step, after, next_step = boards[at], steps[at], boards[at + 1], steps[at + 1]
        is_valued = step.explored = False
        if learner.strangers >> board.turn & 1:
            habits = settings.habits
            move = habitual_move(stranger, board, habits, rng, step.best_next, episode.scratch)
        else:
            penalty = settings.take_penalty
            best, exact = best_move(learner, board, penalty, step.best_next, episode.scratch)
            explores = bernoulli(rng, settings.epsilon)
            move = random_member(rng, legal_moves(board)) if explores else best
            step.explored, is_valued, next_step.exact = move != best, move == best, exact

        copy(board, after)
        state = _advance(after, learner, stranger, move, rng)
        if state != ONGOING:
            episode.draws += state == DRAWN
            split_loss(after.holders, next_step.value)
            next_step.exact = True
            return at + 1
        if is_valued and after.talon == board.talon:
            copy_losses(step.best_next, next_step.value)
        else:
            next_step.exact = evaluate(learner, after, next_step.value)

        if not after.holders & ~learner.strangers:
            return at + 1
        is_decided = not after.talon and doubt(next_step.value, learner.strangers) < _DECIDED
        if is_decided and not is_whole and bernoulli(rng, _CHANCE_TO_END):
            return at + 1
    return MAX_STEPS


@inlined
def _advance(board: Struct, learner: Struct, stranger: Struct, move: int, rng: Array) -> int:
    """Make a move in both players' histories, so that both see a repetition coming."""
    if board.talon:
        advance(board, learner.history, move, rng)
        start_history(board, stranger.history)
        return ONGOING
    set_aside = shedding.play(board, move)
    after_move(board, stranger.history, set_aside)
    return after_move(board, learner.history, set_aside)
