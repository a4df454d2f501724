"""The two bots whose play the protocol fixes."""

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
    """The yardstick: it gives whenever it can, and plays its cheapest card. Never change it."""

    def choose(self, view: View, limits: Limits = NO_LIMITS) -> Move:
        position, moves = view.position, view.legal_moves()
        if isinstance(position, Collecting):
            if gives := [move for move in moves if isinstance(move, Give)]:
                return min(gives, key=lambda give: (give.seat - position.turn) % position.players)
        elif cards := [move for move in moves if isinstance(move, Card)]:
            return min(cards, key=lambda card: (card.suit == position.trump, card.rank, card.suit))
        return moves[0]
