"""How a stranger plays: one move ahead by its own network, bent by its habits."""

from typing import NamedTuple

from nlk.engine.search.evaluator import best_move
from nlk.kernel.game import greedy_move, legal_moves
from nlk.kernel.jit import Array, Struct, internal
from nlk.kernel.rng import bernoulli, random_member


class Habits(NamedTuple):
    """What sets a player apart from others with the same network. The defaults are ``skilled``.

    Attributes:
        gives: It plays phase 1 as ``greedy`` does.
        likes_taking: Taken off the log-odds of losing by taking. Below 0, it would rather beat.
        relaxes_below: It plays as ``greedy`` does once its chance to lose is below this.
        slips: The chance that it makes a random move.
    """

    gives: bool = False
    likes_taking: float = 0.0
    relaxes_below: float = 0.0
    slips: float = 0.0


GREEDY = Habits(gives=True, relaxes_below=1.0)


@internal
def habitual_move(
    evaluator: Struct, board: Struct, habits: Habits, rng: Array, value: Array, scratch: Array
) -> int:
    """The move of a player with these habits. ``value`` and ``scratch`` are overwritten."""
    if bernoulli(rng, habits.slips):
        return random_member(rng, legal_moves(board))
    moves = legal_moves(board)
    if moves & moves - 1 == 0 or habits.relaxes_below >= 1 or (board.talon and habits.gives):
        return greedy_move(board)
    evaluator.strangers = ~(1 << board.turn)
    move, _ = best_move(evaluator, board, -habits.likes_taking, value, scratch)
    return greedy_move(board) if value[board.turn] < habits.relaxes_below else move
