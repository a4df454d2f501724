"""The bots that use the engine. They differ only in how far they see."""

from dataclasses import dataclass
from pathlib import Path

from nlk import engine
from nlk.bots.interface import NO_LIMITS, Limits
from nlk.bots.simple import GreedyBot
from nlk.rules import Collecting, Move, Shedding, View

# The budget when no limit is given. It takes up to about 20 ms, and half of that on average.
USUAL_NODES = 3000
# A move's stake is how far its player's chance to lose is from 0 or 1. From this stake on a thrifty
# bot spends the usual budget, and below it a share in proportion.
_FULL_STAKE = 0.1
# A search smaller than this sees hardly more than a look at each move does.
_LEAST_NODES = 30


@dataclass(frozen=True, slots=True)
class SearchBot:
    """A bot that plays by the engine.

    Attributes:
        searches: If false, it looks only one move ahead, whatever its limits allow.
        collects: If false, it plays phase 1 as ``greedy`` does.
        network: A network's file, in place of the bundled one.
        is_thrifty: If true, and no limit is given, it searches less the surer its own fate is.
    """

    searches: bool = True
    collects: bool = True
    network: Path | None = None
    is_thrifty: bool = False

    def choose(self, view: View, limits: Limits = NO_LIMITS) -> Move:
        if limits == NO_LIMITS:
            return self.choose_within(view, USUAL_NODES)[0]
        if not self.needs_engine(view):
            return GreedyBot().choose(view)
        nodes = limits.nodes if self.searches else 0
        return engine.choose_move(view, nodes, limits.ms, self.network).move

    def needs_engine(self, view: View) -> bool:
        is_skilled_here = self.collects or not isinstance(view.position, Collecting)
        return is_skilled_here and len(view.legal_moves()) > 1

    def choose_within(self, view: View, most_nodes: int) -> tuple[Move, bool]:
        """Choose as without limits, but cap each search. Also says whether the cap was reached."""
        if not self.needs_engine(view):
            return GreedyBot().choose(view), False
        nodes = self._first_budget(view)
        while True:
            found = engine.choose_move(view, min(nodes, most_nodes), None, self.network)
            if nodes > most_nodes:
                return found.move, not found.exact
            # A search may show that more is at stake than it seemed.
            deserved = _budget_for(found.losses[view.turn]) if self.searches else 0
            if deserved <= max(2 * nodes, _LEAST_NODES):
                return found.move, False
            nodes = deserved

    def _first_budget(self, view: View) -> int:
        """An ending is never skimped: the solver may overturn what the network is sure of."""
        is_ending = isinstance(view.position, Shedding) and len(view.position.holders) == 2
        return USUAL_NODES if self.searches and (is_ending or not self.is_thrifty) else 0


def _budget_for(chance_to_lose: float) -> int:
    stake = min(chance_to_lose, 1 - chance_to_lose)
    return round(USUAL_NODES * min(stake / _FULL_STAKE, 1))
