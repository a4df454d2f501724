"""A league's member as a player of whole deals, outside the kernel's self-play."""

from collections.abc import Callable

import numpy as np

from nlk.engine.core import LEAF_SLOTS
from nlk.engine.search.evaluator import new_evaluator
from nlk.engine.solver.tricks import clear_solver
from nlk.kernel.board import BOARD, SEATS
from nlk.kernel.convert import read_view
from nlk.kernel.jit import Array, Struct, compiled, new, struct
from nlk.kernel.numbering import move_at, view_numbers
from nlk.kernel.rng import new_rng
from nlk.rules import Move, View
from nlk.training.habits import Habits, habitual_move
from nlk.training.league import Member

Player = Callable[[View], Move]

_SCRATCH = struct(board=BOARD, value=(np.float32, SEATS), candidate=(np.float32, SEATS))


def member_players(member: Member) -> Callable[[int], Player]:
    """What makes the member's player for a deal, from a seed."""
    evaluator, scratch, habits = new_evaluator(member.network), new(_SCRATCH), member.habits

    def make(seed: int) -> Player:
        rng = new_rng(seed)
        clear_solver(evaluator["solver"], LEAF_SLOTS)

        def choose(view: View) -> Move:
            numbers = np.array(view_numbers(view), np.int64)
            return move_at(_choose(numbers, evaluator, scratch, habits, rng), view.position)

        return choose

    return make


@compiled
def _choose(numbers: Array, evaluator: Struct, scratch: Struct, habits: Habits, rng: Array) -> int:
    read_view(numbers, scratch.board, evaluator.history)
    return habitual_move(evaluator, scratch.board, habits, rng, scratch.value, scratch.candidate)
