"""The two bots that need no engine. Their play is documented, and so is fixed."""

import random

from nlk.bots.interface import NO_LIMITS, Limits
from nlk.rules import Card, Collecting, Give, Move, View


class RandomBot:
    """Any legal move, with equal chance."""

    def __init__(self, seed: int | None = None) -> None:
        self._rng = random.Random(seed)

    def choose(self, view: View, limits: Limits = NO_LIMITS) -> Move:
        return self._rng.choice(view.legal_moves())


class GreedyBot:
    """Gives whenever it can, plays its cheapest card, and takes only if it must.

    Every measured strength is relative to this bot, so its play must never change.
    """

    def choose(self, view: View, limits: Limits = NO_LIMITS) -> Move:
        position, moves = view.position, view.legal_moves()
        if isinstance(position, Collecting):
            if gives := [move for move in moves if isinstance(move, Give)]:
                return min(gives, key=lambda give: (give.seat - position.turn) % position.players)
        elif cards := [move for move in moves if isinstance(move, Card)]:
            return min(cards, key=lambda card: (card.suit == position.trump, card.rank, card.suit))
        return moves[0]
