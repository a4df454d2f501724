"""The bots that use the engine. They differ only in how far they see."""

from dataclasses import dataclass
from pathlib import Path

from nlk import engine
from nlk.bots.interface import NO_LIMITS, Limits
from nlk.bots.simple import GreedyBot
from nlk.rules import Collecting, Move, View

# The budget when no limit is given. It takes up to about 20 ms, and half of that on average.
USUAL_NODES = 3000


@dataclass(frozen=True, slots=True)
class SearchBot:
    """A bot that plays by the engine.

    Attributes:
        searches: If false, it looks only one move ahead, whatever its limits allow.
        collects: If false, it plays phase 1 as ``greedy`` does.
        network: A network's file, in place of the bundled one.
    """

    searches: bool = True
    collects: bool = True
    network: Path | None = None

    def choose(self, view: View, limits: Limits = NO_LIMITS) -> Move:
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        if not self.collects and isinstance(view.position, Collecting):
            return GreedyBot().choose(view)
        nodes = USUAL_NODES if limits == NO_LIMITS else limits.nodes
        return engine.choose_move(view, nodes if self.searches else 0, limits.ms, self.network).move
