"""What can be said against a move. Each kind is a ``reason.*`` text of the catalogue."""

from typing import Literal, NamedTuple

from nlk.rules import Card
from nlk.rules.cards import ACE, lowest_rank

Kind = Literal[
    # Proved by the solver.
    "solved",
    "allows_draw",
    "misses_draw",
    # How the engine's two lines end.
    "goes_out",
    "lets_out",
    "trumps",
    "cards",
    "ranks",
    # What the move itself does in phase 2.
    "leaves_trump",
    "spends_trump",
    "higher_trump",
    "wins_lead",
    "gives_lead",
    "spends_high",
    "forces_take",
    "forces_trump",
    "takes_low",
    "keeps_low",
    "last_of_suit",
    # What it does in phase 1.
    "last_draw",
    "gives_likely_trump",
    "gives_high",
    "keeps_no_trump",
    "keeps_unlikely_trump",
    "keeps_low_card",
    "extra_draw",
    "helps_rival",
    "spares_rival",
    # Nothing was found.
    "position",
    "keep_it",
    "give_it",
    "give_elsewhere",
]

VAGUE: frozenset[Kind] = frozenset({"position", "keep_it", "give_it", "give_elsewhere"})
"""These only say again which move the engine prefers."""


class Reason(NamedTuple):
    """A kind of reason, with the ``number``, the ``rival`` and the ``card`` for its text."""

    kind: Kind
    number: int = 0
    rival: int = 0
    card: Card | None = None


def is_high(card: Card) -> bool:
    """A queen, a king or an ace."""
    return card.rank >= ACE - 2


def is_low(card: Card, players: int) -> bool:
    """In the lower half of the deck's ranks."""
    return card.rank - lowest_rank(players) < ACE - card.rank
