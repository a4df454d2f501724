"""Whole deals of random moves, which measure the kernel's speed."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from nlk.kernel import collecting, shedding
from nlk.kernel.bits import lowest
from nlk.kernel.board import SEATS
from nlk.kernel.convert import empty_board
from nlk.kernel.game import LOST, ONGOING, advance, shed
from nlk.kernel.history import HISTORY
from nlk.kernel.jit import Array, Struct, compiled, new, zeros
from nlk.kernel.locality import on_stack
from nlk.kernel.rng import new_rng, random_member
from nlk.rules import HouseRules
from nlk.rules.house_rules import DEFAULT_RULES

# The deals in one compiled call. It returns within about 30 ms, so that Python sees Ctrl-C.
BATCH = 500


@dataclass(frozen=True, slots=True)
class Totals:
    """What some deals add up to: their moves, each seat's losses, and the drawn deals."""

    moves: int
    losses: tuple[int, ...]
    draws: int


@compiled
def _play(empty: Struct, history: Struct, rng: Array, deals: int, loss_counts: Array) -> int:
    """Returns the moves made. ``loss_counts`` has a place for each seat, then one for draws."""
    board, moves = on_stack(empty), 0
    for _ in range(deals):
        collecting.deal(board, board.players, rng)
        while board.talon:
            advance(board, history, random_member(rng, collecting.legal_moves(board)), rng)
            moves += 1
        state = ONGOING
        while state == ONGOING:
            state = shed(board, history, random_member(rng, shedding.legal_moves(board)))
        moves += history.moves
        loss_counts[lowest(board.holders) if state == LOST else SEATS] += 1
    return moves


def random_deals(
    players: int, deals: int, seed: int = 0, rules: HouseRules = DEFAULT_RULES, threads: int = 1
) -> Totals:
    """Play deals with random moves. The totals do not depend on the number of threads."""

    def batch(first: int) -> tuple[int, Array]:
        loss_counts = zeros(SEATS + 1, np.int64)
        rng, size = new_rng((seed << 32) + first), min(BATCH, deals - first)
        return _play(empty_board(players, rules), new(HISTORY), rng, size, loss_counts), loss_counts

    with ThreadPoolExecutor(threads) as pool:
        batches = list(pool.map(batch, range(0, deals, BATCH)))
    counts = sum((counts for _, counts in batches), np.zeros(SEATS + 1, np.int64)).tolist()
    return Totals(sum(moves for moves, _ in batches), tuple(counts[:players]), counts[SEATS])
