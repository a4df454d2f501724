"""What each move of a position is worth, by one measure for the review, its list and practice.

A longer search may think much better or worse of a move, so two searches of different lengths can
contradict each other. Here a move's search depends on its position alone, whoever asks.
"""

from collections.abc import Iterable
from typing import NamedTuple

from nlk.engine import SOLVER_NODES_PER_NODE, view_after
from nlk.review.budget import CALL_NODES, Budget, Work
from nlk.review.comparison import Comparison
from nlk.review.judging import NODES
from nlk.rules import Move, Shedding, View

# A position with more legal moves than this shares so many searches among them.
_MOST_SEARCHES = 12
# The solver's positions for each node of a move's search.
_SOLVER_FACTOR = 100


class Weighed(NamedTuple):
    """Each seat's chance to lose after a move, and whether that is exact."""

    losses: tuple[float, ...]
    exact: bool


def weigh(
    budget: Budget, view: View, moves: Iterable[Move], nodes: int = NODES
) -> Work[dict[Move, Weighed]]:
    """Search after each of these legal moves."""
    each, weighed = _nodes_a_move(view, nodes), dict[Move, Weighed]()
    for move in moves:
        found = yield from budget.losses(view_after(view, move), each, each * _SOLVER_FACTOR)
        weighed[move] = Weighed(*found)
    return weighed


def work_to_weigh(view: View, moves: Iterable[Move], nodes: int = NODES) -> int:
    """How many nodes to allow :func:`weigh` for these moves."""
    each = _nodes_a_move(view, nodes)
    solving = each * _SOLVER_FACTOR // SOLVER_NODES_PER_NODE
    searching = each + 2 * CALL_NODES  # A search finishes the position that it has begun.
    return sum(searching + solving * _is_ending(view_after(view, move)) for move in moves)


def ranking(view: View, weighed: dict[Move, Weighed]) -> list[Move]:
    """The best move first. Equal ones are in the order of the legal moves."""
    moves = (move for move in view.legal_moves() if move in weighed)
    return sorted(moves, key=lambda move: weighed[move].losses[view.turn])


def settle(found: Comparison, weighed: dict[Move, Weighed]) -> None:
    """Set the move played against the best of the other moves that were weighed."""
    seat = found.view.turn
    found.best = next(move for move in ranking(found.view, weighed) if move != found.played)
    ours, best = weighed[found.played], weighed[found.best]
    found.gap, found.exact = ours.losses[seat] - best.losses[seat], ours.exact and best.exact
    found.losses = best.losses if found.gap > 0 else ours.losses


def _nodes_a_move(view: View, nodes: int) -> int:
    return nodes * _MOST_SEARCHES // max(len(view.legal_moves()), _MOST_SEARCHES)


def _is_ending(view: View) -> bool:
    return isinstance(view.position, Shedding) and len(view.position.holders) == 2
