"""An episode's targets: for each position, the TD(λ) return of every seat's share of the loss."""

from nlk.engine.search.evaluator import copy_losses
from nlk.kernel.bits import count
from nlk.kernel.board import SEATS
from nlk.kernel.jit import Array, Struct, compiled


@compiled
def lambda_returns(episode: Struct, length: int, td_lambda: float, returns: Array) -> None:
    """Fill in the first ``length`` rows of ``returns``, from the episode's end back to its start.

    A return blends the values of later positions. It runs through a stranger's move, however bad,
    since such moves are what the learner must expect. Only the learner's own random move cuts it.
    """
    later = episode.scratch
    copy_losses(episode.steps[length].value, later)
    for at in range(length - 1, -1, -1):
        step, board = episode.steps[at], episode.boards[at]
        if step.exact:
            copy_losses(step.value, later)
        elif step.explored:
            copy_losses(step.best_next, later)
        copy_losses(later, returns[at])
        of_step = td_lambda if board.talon else td_lambda ** (1 / count(board.holders))
        for seat in range(SEATS):
            later[seat] += (1 - of_step) * (step.value[seat] - later[seat])
