"""Many deals at once on the kernel, as NumPy arrays."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nlk.adapters.encoding import observation_size
from nlk.adapters.layout import (
    ACTIONS,
    kernel_move,
    legal_actions,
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
    """What a :class:`BatchedEnv` returns: NumPy arrays with a row for each deal.

    A deal that ends is dealt again in the same step. Its ``rewards`` and ``done`` are then the old
    deal's, and the other rows the new one's.

    Attributes:
        observations: What the player on the move sees, as from :func:`nlk.adapters.observe`.
        masks: True for each legal action.
        turns: The seat on the move.
        rewards: Every seat's reward: minus its share of the loss if the deal just ended, else 0.
        done: Whether the deal just ended.
    """

    observations: Array
    masks: Array
    turns: Array
    rewards: Array
    done: Array


class BatchedEnv:
    """Many deals that move in step on the compiled kernel. The caller plays every seat.

    Seat 0 begins each deal.

    Args:
        size: The number of deals.
        players: The seats at each table, 4 to 9.
        rules: The house rules of every deal.
        seed: Decides the cards.

    Raises:
        NlkError: ``size`` is under 1, or ``players`` is out of range.

    Examples:
        >>> env = BatchedEnv(8, players=6, seed=1)
        >>> batch = env.reset()
        >>> batch = env.step(batch.masks.argmax(axis=1))
        >>> batch.masks.shape, batch.rewards.shape
        ((8, 63), (8, 6))
    """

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
        """Deal every deal anew, and return the first batch.

        Args:
            seed: Decides the cards from here on. Without it, the random sequence goes on.
        """
        if seed is not None:
            self._rng = new_rng(seed)
        _deal(self._boards, self._rng)
        return self._observe(self._empty_batch())

    def step(self, actions: ArrayLike) -> Batch:
        """Make one move in every deal, and return the batch that follows.

        Args:
            actions: A whole number for each deal.

        Raises:
            NlkError: Their number or type is wrong, or one is illegal. Then no deal has moved.
        """
        chosen = np.asarray(actions)
        if chosen.shape != (self.size,) or chosen.dtype.kind not in "iu":
            raise NlkError(
                f"actions must be {self.size} whole numbers, not {chosen.dtype}{list(chosen.shape)}"
            )
        batch, numbers = self._empty_batch(), np.ascontiguousarray(chosen, np.int64)
        at = _step(self._boards, self._histories, self._rng, numbers, batch.rewards, batch.done)
        if at >= 0:
            legal = np.flatnonzero(self._observe(batch).masks[at]).tolist()
            raise NlkError(f"action {chosen[at]} is illegal in deal {at}, where {legal} are legal")
        return self._observe(batch)

    def _empty_batch(self) -> Batch:
        return Batch(
            np.zeros((self.size, observation_size(self.players)), np.uint8),
            np.zeros((self.size, ACTIONS), np.bool_),
            np.zeros(self.size, np.int64),
            np.zeros((self.size, self.players), np.float32),
            np.zeros(self.size, np.bool_),
        )

    def _observe(self, batch: Batch) -> Batch:
        _observe(self._boards, batch.observations, batch.masks, batch.turns)
        return batch


@compiled
def _deal(boards: Array, rng: Array) -> None:
    for at in range(len(boards)):
        collecting.deal(boards[at], boards[at].players, rng)


@compiled
def _observe(boards: Array, observations: Array, masks: Array, turns: Array) -> None:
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
