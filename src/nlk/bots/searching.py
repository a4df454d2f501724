"""The bots that use the engine. They differ only in how far they see."""

from dataclasses import dataclass
from pathlib import Path

from nlk import engine
from nlk.bots.interface import NO_LIMITS, Limits
from nlk.bots.simple import GreedyBot
from nlk.rules import Collecting, Move, View

# Up to about 20 ms, and half of that on average.
USUAL_NODES = 3000


@dataclass(frozen=True, slots=True)
class SearchBot:
    """With ``searches`` off it looks one move ahead. With ``collects`` off, phase 1 is greedy's."""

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
