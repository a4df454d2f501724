"""Many deals at once on the kernel, as NumPy arrays."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nlk.adapters import stepping
from nlk.adapters.encoding import observation_size
from nlk.adapters.layout import ACTIONS
from nlk.kernel.board import BOARD
from nlk.kernel.convert import empty_board
from nlk.kernel.history import HISTORY
from nlk.kernel.jit import Array, zeros
from nlk.kernel.rng import new_rng
from nlk.rules import HouseRules, NlkError, full_deck
from nlk.rules.house_rules import DEFAULT_RULES

__all__ = ["Batch", "BatchedEnv"]

# With fewer deals than this, waking a thread takes longer than its work.
_DEALS_A_THREAD = 2048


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
        threads: The most threads to use, of which each gets at least 2,048 deals. The results do
            not depend on it.

    Raises:
        NlkError: ``size`` or ``threads`` is under 1, or ``players`` is out of range.

    Examples:
        >>> env = BatchedEnv(8, players=6, seed=1)
        >>> batch = env.reset()
        >>> batch = env.step(batch.masks.argmax(axis=1))
        >>> batch.masks.shape, batch.rewards.shape
        ((8, 63), (8, 6))
    """

    def __init__(
        self,
        size: int,
        players: int = 4,
        rules: HouseRules = DEFAULT_RULES,
        seed: int = 0,
        *,
        threads: int = 1,
    ) -> None:
        full_deck(players)
        if size < 1:
            raise NlkError(f"a batch has at least one deal, not {size}")
        if threads < 1:
            raise NlkError(f"a batch needs at least one thread, not {threads}")
        self.size, self.players = size, players
        parts = max(1, min(threads, size // _DEALS_A_THREAD))
        self._parts = list(pairwise(size * part // parts for part in range(parts + 1)))
        self._boards, self._histories = zeros(size, BOARD), zeros(size, HISTORY)
        self._boards[:] = empty_board(players, rules)
        self._legal = np.zeros(size, np.int64)  # Each deal's legal actions, as a set.
        self.reset(seed)

    def reset(self, seed: int | None = None) -> Batch:
        """Deal every deal anew, and return the first batch.

        Args:
            seed: Decides the cards from here on. Without it, the random sequence goes on.
        """
        if seed is not None:
            self._rng = new_rng(seed)
        stepping.deal(self._boards, self._rng)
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
        numbers = np.ascontiguousarray(chosen, np.int64)
        if (at := stepping.first_illegal(self._legal, numbers)) >= 0:
            legal = [action for action in range(ACTIONS) if self._legal[at] >> action & 1]
            raise NlkError(f"action {chosen[at]} is illegal in deal {at}, where {legal} are legal")
        batch, boards, histories = self._empty_batch(), self._boards, self._histories
        self._in_parts(stepping.move, boards, histories, numbers, batch.done)
        stepping.chance(boards, histories, numbers, batch.done, batch.rewards, self._rng)
        return self._observe(batch)

    def _empty_batch(self) -> Batch:
        return Batch(
            np.empty((self.size, observation_size(self.players)), np.uint8),
            np.empty((self.size, ACTIONS), np.bool_),
            np.empty(self.size, np.int64),
            np.zeros((self.size, self.players), np.float32),
            np.zeros(self.size, np.bool_),
        )

    def _observe(self, batch: Batch) -> Batch:
        rows = batch.observations, batch.masks, batch.turns
        self._in_parts(stepping.observe, self._boards, self._legal, *rows)
        return batch

    def _in_parts(self, work: Callable[..., None], *arrays: Array) -> None:
        """Call ``work(*arrays, start, stop)`` for each part, the first on this thread."""
        own, *others = self._parts
        running = [_pool(len(others), os.getpid()).submit(work, *arrays, *part) for part in others]
        work(*arrays, *own)
        for future in running:
            future.result()


@cache
def _pool(threads: int, _process: int) -> ThreadPoolExecutor:
    """Outside the environment, so that it can be pickled. A forked process needs its own."""
    return ThreadPoolExecutor(threads, "nlk-batch")
