"""Random deals, as fast as they go."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from nlk.kernel import collecting, shedding
from nlk.kernel.bits import lowest
from nlk.kernel.board import SEATS
from nlk.kernel.convert import empty_board
from nlk.kernel.dice import new_dice, pick
from nlk.kernel.game import GOING, LOST, advance, shed
from nlk.kernel.history import HISTORY
from nlk.kernel.jit import Array, Struct, compiled, new, zeros
from nlk.rules import HouseRules
from nlk.rules.house_rules import DEFAULT_RULES

# Deals a call: some 30 ms at most, so that Python sees Ctrl-C.
BATCH = 500


@dataclass(frozen=True, slots=True)
class Totals:
    moves: int
    losses: tuple[int, ...]
    draws: int


@compiled
def _play(board: Struct, history: Struct, dice: Array, deals: int, endings: Array) -> int:
    moves = 0
    for _ in range(deals):
        collecting.deal(board, board.players, dice)
        while board.talon:
            advance(board, history, pick(dice, collecting.legal_moves(board)), dice)
            moves += 1
        state = GOING
        while state == GOING:
            state = shed(board, history, pick(dice, shedding.legal_moves(board)))
        moves += history.moves
        endings[lowest(board.holders) if state == LOST else SEATS] += 1
    return moves


def random_deals(
    players: int, deals: int, seed: int = 0, rules: HouseRules = DEFAULT_RULES, threads: int = 1
) -> Totals:
    """Play deals with random moves. The totals do not depend on the number of threads."""

    def batch(first: int) -> tuple[int, Array]:
        endings = zeros(SEATS + 1, np.int64)
        dice, size = new_dice((seed << 32) + first), min(BATCH, deals - first)
        return _play(empty_board(players, rules), new(HISTORY), dice, size, endings), endings

    with ThreadPoolExecutor(threads) as pool:
        batches = list(pool.map(batch, range(0, deals, BATCH)))
    endings = sum((endings for _, endings in batches), np.zeros(SEATS + 1, np.int64)).tolist()
    return Totals(sum(moves for moves, _ in batches), tuple(endings[:players]), endings[SEATS])
