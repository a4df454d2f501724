"""What a search says of a position, as targets for a learner."""

from pathlib import Path
from typing import TypedDict

from nlk import engine
from nlk.rules import Card, Move, View


class Targets(TypedDict):
    """The search's columns of one row. The lists of moves are in the order of the legal moves.

    Attributes:
        values: Each seat's chance to lose after the best move.
        exact: Whether the solver proved the values.
        move_values: The mover's chance to lose after each move.
        visits: How often the search tried each move. In a solved ending each best move has 1.
    """

    values: tuple[float, ...]
    exact: bool
    move_values: list[float]
    visits: list[int]


def search_targets(view: View, nodes: int, network: Path | None) -> Targets:
    """Search as a judge does. A bot's own search expects slips, and so its values are biased."""
    found = engine.evaluate(view, nodes, solver_nodes=0, network=network)
    if found.exact:
        return _solved(view)
    searched = {root.move: root for root in found.root_moves}
    moves = view.legal_moves()
    return {
        "values": found.losses,
        "exact": False,
        "move_values": [searched[_stand_in(move, [*searched])].losses[view.turn] for move in moves],
        "visits": [searched[move].visits if move in searched else 0 for move in moves],
    }


def _solved(view: View) -> Targets:
    after = [
        engine.evaluate_move(view, move, 0, solver_nodes=engine.MAX_SOLVER_NODES).losses
        for move in view.legal_moves()
    ]
    best = min(after, key=lambda losses: losses[view.turn])
    return {
        "values": best,
        "exact": True,
        "move_values": [losses[view.turn] for losses in after],
        "visits": [int(losses == best) for losses in after],
    }


def _stand_in(move: Move, searched: list[Move]) -> Move:
    """Of a run of cards that play alike, the search tries only the lowest."""
    if not isinstance(move, Card):
        return move
    cards = (card for card in searched if isinstance(card, Card))
    return max(card for card in cards if card.suit == move.suit and card.rank <= move.rank)
