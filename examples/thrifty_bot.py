"""A bot that keeps its high cards, and picks up trumps.

As a class:   nlk arena examples/thrifty_bot.py:Thrifty greedy
As a program: nlk arena "python examples/thrifty_bot.py" greedy
"""

import json
import sys

from nlk import Card
from nlk.record import view_from_json
from nlk.rules import Collecting, Take


class Thrifty:
    def choose(self, view):
        position, moves = view.position, view.legal_moves()
        if isinstance(position, Collecting):
            # Give low cards away. Drawing or keeping is always the last of the legal moves.
            card = position.card_to_give
            return moves[0] if card and card.rank < 13 else moves[-1]
        cards = [move for move in moves if isinstance(move, Card)]
        plain = [card for card in cards if card.suit != position.trump]
        if plain:
            return min(plain)
        if position.table and (not cards or position.card_to_take.suit == position.trump):
            return Take()
        return min(cards)


if __name__ == "__main__":  # The engine protocol, as a program in any language would speak it.
    for line in sys.stdin:
        view = view_from_json(json.loads(line))
        print(json.dumps({"move": str(Thrifty().choose(view))}), flush=True)
