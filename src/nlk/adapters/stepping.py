"""The batched environment's compiled loops, over arrays with a row for each deal.

``move`` and ``observe`` take a range of rows, so that threads can share them. All that needs a
random number is left to ``chance``, which takes the deals in order on one thread.
"""

from nlk.adapters.layout import (
    ACTIONS,
    DRAW,
    TAKE,
    kernel_move,
    legal_actions,
    unpack_actions,
    write_observation,
)
from nlk.kernel import collecting, numbering, shedding
from nlk.kernel.bits import count
from nlk.kernel.game import ONGOING, advance, after_move
from nlk.kernel.history import position_key, prefetch_bucket
from nlk.kernel.jit import Array, compiled


@compiled
def deal(boards: Array, rng: Array) -> None:
    for at in range(len(boards)):
        collecting.deal(boards[at], boards[at].players, rng)


@compiled
def first_illegal(legal: Array, actions: Array) -> int:
    """The first deal whose action is not in its set of ``legal`` ones, or else -1."""
    for at in range(len(actions)):
        if not 0 <= actions[at] < ACTIONS or not legal[at] >> actions[at] & 1:
            return at
    return -1


@compiled
def move(
    boards: Array, histories: Array, actions: Array, done: Array, start: int, stop: int
) -> None:
    """Make every move but a draw.

    A batch's histories do not fit the processor's cache. So they are fetched in a first pass and
    used in a second, which halves the time.
    """
    set_aside = done  # Between the passes it holds this.
    for at in range(start, stop):
        board, action = boards[at], actions[at]
        if action <= TAKE:
            set_aside[at] = shedding.play(board, action)
            prefetch_bucket(histories[at], position_key(board))
        elif action != DRAW:
            collecting.play(board, kernel_move(board, action))
    for at in range(start, stop):
        if actions[at] <= TAKE:
            done[at] = after_move(boards[at], histories[at], set_aside[at]) != ONGOING


@compiled
def chance(
    boards: Array, histories: Array, actions: Array, done: Array, rewards: Array, rng: Array
) -> None:
    """Make the draws, and score and deal again the deals that are done."""
    for at in range(len(boards)):
        board = boards[at]
        if actions[at] == DRAW:
            advance(board, histories[at], numbering.DRAW, rng)
        elif done[at]:
            for seat in range(board.players):
                rewards[at, seat] -= (board.holders >> seat & 1) / count(board.holders)
            collecting.deal(board, board.players, rng)


@compiled
def observe(
    boards: Array,
    legal: Array,
    observations: Array,
    masks: Array,
    turns: Array,
    start: int,
    stop: int,
) -> None:
    for at in range(start, stop):
        board = boards[at]
        turns[at], legal[at] = board.turn, legal_actions(board)
        unpack_actions(masks[at], 0, legal[at])
        write_observation(board, board.turn, observations[at])
