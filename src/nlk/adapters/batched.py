"""Many deals at once on the kernel, as NumPy arrays."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nlk.adapters.encoding import (
    ACTIONS,
    kernel_move,
    legal_actions,
    observation_size,
    unpack_actions,
    write_observation,
)
from nlk.kernel import collecting
from nlk.kernel.bits import count
from nlk.kernel.board import BOARD
from nlk.kernel.convert import empty_board
from nlk.kernel.game import ONGOING, advance
from nlk.kernel.history import HISTORY
from nlk.kernel.jit import Array, compiled, zeros
from nlk.kernel.rng import new_rng
from nlk.rules import HouseRules, NlkError, full_deck
from nlk.rules.house_rules import DEFAULT_RULES

__all__ = ["Batch", "BatchedEnv"]


class Batch(NamedTuple):
    """A row for each deal. Where ``done``, ``rewards`` are the old deal's and the rest the new."""

    observations: Array  # Of the seat on the move.
    masks: Array
    turns: Array
    rewards: Array  # Of every seat.
    done: Array


class BatchedEnv:
    """``size`` deals, in each of which the caller plays every seat. Seat 0 begins."""

    def __init__(
        self, size: int, players: int = 4, rules: HouseRules = DEFAULT_RULES, seed: int = 0
    ) -> None:
        full_deck(players)
        if size < 1:
            raise NlkError(f"a batch has at least one deal, not {size}")
        self.size, self.players = size, players
        self._boards, self._histories = zeros(size, BOARD), zeros(size, HISTORY)
        self._boards[:] = empty_board(players, rules)
        self._rng = new_rng(seed)
        _deal(self._boards, self._rng)

    def reset(self, seed: int | None = None) -> Batch:
        if seed is not None:
            self._rng = new_rng(seed)
        _deal(self._boards, self._rng)
        return self._look(self._blank())

    def step(self, actions: ArrayLike) -> Batch:
        """One move in every deal. If any is illegal, none is made."""
        chosen = np.asarray(actions)
        if chosen.shape != (self.size,) or chosen.dtype.kind not in "iu":
            raise NlkError(
                f"actions must be {self.size} whole numbers, not {chosen.dtype}{list(chosen.shape)}"
            )
        batch, numbers = self._blank(), np.ascontiguousarray(chosen, np.int64)
        at = _step(self._boards, self._histories, self._rng, numbers, batch.rewards, batch.done)
        if at >= 0:
            legal = np.flatnonzero(self._look(batch).masks[at]).tolist()
            raise NlkError(f"action {chosen[at]} is illegal in deal {at}, where {legal} are legal")
        return self._look(batch)

    def _blank(self) -> Batch:
        return Batch(
            np.zeros((self.size, observation_size(self.players)), np.uint8),
            np.zeros((self.size, ACTIONS), np.bool_),
            np.zeros(self.size, np.int64),
            np.zeros((self.size, self.players), np.float32),
            np.zeros(self.size, np.bool_),
        )

    def _look(self, batch: Batch) -> Batch:
        _look(self._boards, batch.observations, batch.masks, batch.turns)
        return batch


@compiled
def _deal(boards: Array, rng: Array) -> None:
    for at in range(len(boards)):
        collecting.deal(boards[at], boards[at].players, rng)


@compiled
def _look(boards: Array, observations: Array, masks: Array, turns: Array) -> None:
    for at in range(len(boards)):
        turns[at] = boards[at].turn
        write_observation(boards[at], turns[at], observations[at])
        unpack_actions(masks[at], 0, legal_actions(boards[at]))


@compiled
def _step(
    boards: Array, histories: Array, rng: Array, actions: Array, rewards: Array, done: Array
) -> int:
    """Returns the first deal whose action is illegal, or else -1."""
    for at in range(len(boards)):
        if not 0 <= actions[at] < ACTIONS or not legal_actions(boards[at]) >> actions[at] & 1:
            return at
    for at in range(len(boards)):
        board = boards[at]
        if advance(board, histories[at], kernel_move(board, actions[at]), rng) != ONGOING:
            done[at] = True
            for seat in range(board.players):
                rewards[at, seat] -= (board.holders >> seat & 1) / count(board.holders)
            collecting.deal(board, board.players, rng)
    return -1
