"""From a bot of your own, through a tournament, to the review of its worst deal.

Run it: python examples/tournament.py
"""

from tempfile import mkdtemp

import nlk
from nlk.arena import run_tournament, to_table
from nlk.review import review


class Lowball:
    """Gives cards away whenever it can, and plays its lowest card, trump or not."""

    def choose(self, view):
        moves = view.legal_moves()
        cards = [move for move in moves if isinstance(move, nlk.Card)]
        if cards:
            return min(cards, key=lambda card: card.rank)
        return moves[0]


folder = mkdtemp(prefix="lowball-")  # It stays, so that you can run the table's review commands.
report = run_tournament([Lowball, "greedy", "casual"], decks=20, records=folder)
print(to_table(report))
[mine] = [row for row in report["bots"] if row["bot"] == "Lowball"]
worst = mine["lost_deals"][0]
deal = nlk.read_record(worst["record"]).match.deals[0]

print(f"\nLowball's worst deal left it with {worst['cards_left']} cards. Its costliest moves:")
choices = [choice for choice in review(deal)["choices"] if choice["seat"] == worst["seat"]]
for choice in sorted(choices, key=lambda choice: -choice["cost"])[:3]:
    print("After {step} moves, {played} in place of {better} cost {cost:.0%}".format(**choice))
