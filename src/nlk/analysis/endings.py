"""Perfect play between two holders, with the draws that the deal's past allows."""

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import accumulate

from nlk import engine
from nlk.analysis.arguments import Moment, checked_count, unfinished_view
from nlk.engine import BeyondSolver, Solution
from nlk.rules import Card, Move, Position, Shedding, View
from nlk.rules.view import MOVE_LIMIT, REPETITION_LIMIT

_MOST_SOLVER_NODES = 10_000_000_000  # About twenty minutes.
# A move that is tried in Python takes about as long as this many of the solver's positions.
_NODES_A_TRY = 5000
_MOST_DEPTH = 150  # Well within Python's limit on recursion.


def solve(view: Moment, *, max_nodes: int = engine.MAX_SOLVER_NODES) -> Solution:
    """Find who loses an ending under perfect play, and the mover's best moves.

    The house rules count, and so does the view's past: a move is not winning if the opponent can
    then bring about a third repetition.

    Args:
        view: Phase 2 with two holders. A ``Deal`` or a position stands for its view.
        max_nodes: The most positions to visit. The default, 200 million, takes under a minute.

    Returns:
        The ``loser`` and the ``best`` moves. It is never a guess.

    Raises:
        BeyondSolver: It is phase 1, more than two hold cards, or ``max_nodes`` were not enough.
        IllegalMove: The deal is over.
        NlkError: An argument is of the wrong kind.

    Examples:
        >>> from nlk.record import position_from_json
        >>> ending = {"players": 4, "phase": 2, "turn": 0, "trump": "h", "table": [], "played": 0,
        ...           "trick_size": 2, "hands": [["7c", "Ad"], ["8c"], [], []]}
        >>> solution = solve(position_from_json(ending))
        >>> solution.loser, [str(move) for move in solution.best]
        (1, ['Ad'])
    """
    prover = Prover(checked_count(max_nodes, "max_nodes", _MOST_SOLVER_NODES))
    return prover.solve(unfinished_view(view))


class Prover:
    """Solves views within one budget. Each method raises ``BeyondSolver`` once that is spent.

    The engine's solver sees a position without its past. The past can only turn a win into a draw,
    so where it might, this tries the moves by the rules, until they have left the danger behind.
    """

    def __init__(self, max_nodes: int) -> None:
        self._max_nodes, self._spent = max_nodes, 0
        self._solved: dict[Position, Solution] = {}

    def solve(self, view: View) -> Solution:
        """Solve a deal that is not over."""
        solution = self._without_past(view.position)
        if not past_matters(view):
            return solution
        losers = {move: self._loser(view.play(move)) for move in view.legal_moves()}
        opponents = set(losers.values()) - {view.turn, None}
        for loser in (*opponents, None):
            if best := tuple(move for move in losers if losers[move] == loser):
                return Solution(loser, best, self._spent)
        return Solution(view.turn, (), self._spent)

    def line(self, view: View) -> Iterator[Move]:
        """Perfect play to the deal's end. Among equal moves it has the network's favourite."""
        while not view.result:
            allowed = self.solve(view).best or view.legal_moves()
            liked = [root.move for root in engine.evaluate(view, 0, solver_nodes=0).root_moves]
            move = next(move for move in (*liked, *allowed) if move in allowed)
            yield move
            view = view.play(move)

    def _loser(self, view: View, path: tuple[Hashable, ...] = ()) -> int | None:
        """The seat that loses, or ``None`` for a draw. Circling back into ``path`` wins nothing."""
        if view.result:
            return view.result.loser
        assert isinstance(view.position, Shedding)
        loser, key = self._without_past(view.position).loser, view.position.repetition_key
        if loser is None or key in path:
            return None
        if not past_matters(view):
            return loser
        if len(path) == _MOST_DEPTH:
            raise BeyondSolver("the position is beyond the solver: too many ways lead to a draw")
        self._spend(_NODES_A_TRY)
        views = map(view.play, view.legal_moves())
        still_lost = (self._loser(after, (*path, key)) == loser for after in views)
        holds = all(still_lost) if view.turn == loser else any(still_lost)
        return loser if holds else None

    def _without_past(self, position: Position) -> Solution:
        if position not in self._solved:
            self._spend(0)
            self._solved[position] = engine.solve(position, self._max_nodes - self._spent)
            self._spent += self._solved[position].nodes
        return self._solved[position]

    def _spend(self, nodes: int) -> None:
        self._spent += nodes
        if self._spent > self._max_nodes:
            raise BeyondSolver(
                f"the position is beyond the solver: no answer in {self._max_nodes:,} nodes"
            )


def past_matters(view: View) -> bool:
    """Whether the moves so far might bring a draw that the position alone would not."""
    position = view.position
    assert isinstance(position, Shedding)
    cards = sum(map(len, position.hands)) + len(position.table)
    if view.shedding_moves + cards**2 >= MOVE_LIMIT:  # No win needs more moves than that.
        return True
    # Between two holders, only this rule lets a position come back, and only within one trick.
    if position.rules.take != "lowest" or not position.table:
        return False
    anchor, moves = view.recent()
    assert isinstance(anchor, Shedding)
    earlier = [*accumulate(moves, Shedding.play, initial=anchor)]
    times = Counter(one.repetition_key for one in earlier)
    # A winner need not pass any position twice, so only one that is about to draw is in the way.
    return any(
        times[one.repetition_key] == REPETITION_LIMIT - 1
        and one.holders == position.holders
        and _lasting_cards(one) == _lasting_cards(position)
        for one in earlier
    )


def _lasting_cards(position: Shedding) -> list[Card]:
    """The trick without its low trumps, which alone can be taken back and played to it again."""
    table, trump = position.table, position.trump
    return [card for card in table if card.suit != trump or card.rank >= table[0].rank]
