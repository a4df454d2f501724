"""What an attentive player remembers in phase 2: a help between hidden and open hands."""

from collections.abc import Sequence

from nlk.compat import TypedDict
from nlk.record.positions import notation
from nlk.rules import Card, Shedding, Step, Take, full_deck

# "Lately" is this many times round the table, and at most this many cards a seat.
_LAPS = 6
_CARDS_A_SEAT = 3


class Tracker(TypedDict):
    """The cards that have left the game, and those that each seat ``took`` lately and still holds.

    A seat's cards are listed newest first.
    """

    set_aside: list[str]
    took: list[list[str]]


def track(position: Shedding, steps: Sequence[Step]) -> Tracker:
    in_play = frozenset(position.table).union(*position.hands)
    took: list[dict[Card, None]] = [{} for _ in position.hands]  # Sets that keep their order.
    for step in reversed(steps[-_LAPS * position.players :]):
        if isinstance(step.move, Take) and step.card in position.hands[step.seat]:
            took[step.seat][step.card] = None
    return {
        "set_aside": notation(card for card in full_deck(position.players) if card not in in_play),
        "took": [notation(cards)[:_CARDS_A_SEAT] for cards in took],
    }
