"""A bot that speaks the engine protocol. It keeps its high cards, and picks up trumps.

Try it: nlk arena "python examples/thrifty_bot.py" greedy
"""

import json
import sys

from nlk import Card
from nlk.record import view_from_json
from nlk.rules import Collecting, Take


def choose(view):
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


for line in sys.stdin:
    view = view_from_json(json.loads(line))
    print(json.dumps({"move": str(choose(view))}), flush=True)
