"""A move beside the engine's best: a first look, and the second opinions that may follow it."""

from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev

from nlk.engine import view_after
from nlk.review.budget import CALL_NODES, Budget, Work
from nlk.rules import Draw, Move, View

# A playout is cut off after this many nodes, and then the network says how it stands. That is some
# seventy moves. A whole one at a large table costs ten times as much, and varies far more.
_PLAYOUT_NODES = 300
# Playouts come in pairs, one after each move, and the pairs in batches.
_PAIRS, _MOST_BATCHES = 6, 4
BATCH_NODES = 2 * _PAIRS * (_PLAYOUT_NODES + CALL_NODES)
# Playouts find a move worse if it loses at least this much more in them.
_PLAYOUT_MARGIN = 0.04


@dataclass(slots=True)
class Comparison:
    """What is known so far of one choice.

    Attributes:
        view: The deal before the move.
        played: The move. A draw does not name its card.
        best: The engine's move.
        losses: Each seat's chance to lose after the better of the two.
        gap: How much likelier ``played`` is to lose. It is negative if ``best`` turned out worse.
        exact: Whether the solver proved ``gap``.
        is_confirmed: Whether playouts also found ``played`` worse.
    """

    view: View
    played: Move
    best: Move
    losses: tuple[float, ...]
    gap: float
    exact: bool
    is_confirmed: bool = False

    @property
    def cost(self) -> float:
        return round(max(self.gap, 0.0), 4)

    @property
    def is_open(self) -> bool:
        """Whether a longer look could change the cost."""
        return self.played != self.best and not self.exact


def first_look(
    budget: Budget, view: View, move: Move, nodes: int, solver_nodes: int = 0
) -> Work[Comparison]:
    """Find the best move with ``nodes``. If it is another, compare the two with as many again."""
    played = Draw() if isinstance(move, Draw) else move
    best = yield from budget.search(view, nodes, solver_nodes)
    found = Comparison(view, played, best.move, best.losses, 0.0, best.exact)
    if best.move != played:
        yield from compare(budget, found, nodes // 2, solver_nodes)
    return found


def compare(budget: Budget, found: Comparison, nodes: int, solver_nodes: int = 0) -> Work[None]:
    """Measure the gap anew. Both moves get the same search, so neither gains from a longer one."""
    view, seat = found.view, found.view.turn
    ours, ours_exact = yield from budget.losses(view_after(view, found.played), nodes, solver_nodes)
    best, best_exact = yield from budget.losses(view_after(view, found.best), nodes, solver_nodes)
    found.gap, found.exact = ours[seat] - best[seat], ours_exact and best_exact
    found.losses = best if found.gap > 0 else ours


def confirm(budget: Budget, found: Comparison, most_nodes: int | None = None) -> Work[None]:
    """Ask playouts, which do not depend on the search, whether the move played is worse.

    They stop as soon as the answer is clear, or before a batch might pass ``most_nodes``.
    """
    seat, start, gaps = found.view.turn, budget.spent, list[float]()
    played, best = (view_after(found.view, move) for move in (found.played, found.best))
    for batch in range(_MOST_BATCHES):
        if most_nodes is not None and budget.spent - start + BATCH_NODES > most_nodes:
            return
        for seed in range(batch * _PAIRS, (batch + 1) * _PAIRS):
            ours = yield from budget.play_out(played, _PLAYOUT_NODES, seed)
            theirs = yield from budget.play_out(best, _PLAYOUT_NODES, seed)
            gaps.append(ours[seat] - theirs[seat])
        found.is_confirmed = fmean(gaps) >= _PLAYOUT_MARGIN
        if abs(fmean(gaps) - _PLAYOUT_MARGIN) > 2 * stdev(gaps) / sqrt(len(gaps)):
            return
