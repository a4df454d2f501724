"""The kinds of mistake. A kind says what was done wrong, and so which lesson would help."""

from typing import Literal

from nlk.rules import Card, Collecting, Give, Move, Position, Shedding

MistakeKind = Literal[
    "gave_away",
    "kept",
    "wrong_player",
    "left_trump",
    "spent_trump",
    "beat",
    "took",
    "wrong_lead",
    "wrong_card",
    "ending",
]


def kind_of(position: Position, played: Move, better: Move) -> MistakeKind:
    """What kind of mistake it is to make the move ``played`` in place of the ``better`` one."""
    if isinstance(position, Collecting):
        if not isinstance(played, Give):
            return "kept"
        return "wrong_player" if isinstance(better, Give) else "gave_away"
    if len(position.holders) == 2:
        return "ending"
    if not isinstance(played, Card):
        return "took"
    if not position.table:
        return "wrong_lead"
    return _kind_of_beat(position, played, better)


def _kind_of_beat(position: Shedding, played: Card, better: Move) -> MistakeKind:
    better_card = better if isinstance(better, Card) else position.card_to_take
    assert better_card
    should_take = not isinstance(better, Card)
    if better_card.suit == position.trump:
        return "left_trump" if should_take else "wrong_card"
    if played.suit == position.trump:
        return "spent_trump"
    return "beat" if should_take else "wrong_card"
