"""The luck of a draw: how much better its card was than the mean of all that could have come."""

from statistics import fmean

from nlk.compat import TypedDict
from nlk.review.judging import expected_losses, rounded
from nlk.rules import Card, Collecting, Draw, View

# Every card gets the same search, so luck averages zero however wrong the search may be.
_NODES = 100


class Luck(TypedDict):
    """What one draw brought each seat.

    Attributes:
        step: How many moves of the deal came before the draw.
        card: The card that came.
        expected: Each seat's chance to lose before the card was seen.
        luck: How far the card lowered each seat's chance to lose. Bad luck is negative.
    """

    step: int
    card: str
    expected: list[float]
    luck: list[float]


def luck_of(view: View, card: Card) -> Luck:
    """The luck of drawing ``card``, in a view in which the mover may draw."""
    assert isinstance(view.position, Collecting)
    losses_by_card = {
        other: expected_losses(view.play(Draw(other)), _NODES)[0]
        for other in sorted(view.position.talon)
    }
    expected = [fmean(shares) for shares in zip(*losses_by_card.values(), strict=True)]
    return {
        "step": len(view.steps),
        "card": str(card),
        "expected": rounded(expected),
        "luck": rounded(
            [mean - real for mean, real in zip(expected, losses_by_card[card], strict=True)]
        ),
    }
