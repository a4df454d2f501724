"""The luck of a draw: how much better its card was than the mean of all that could have come."""

from statistics import fmean

from nlk.compat import TypedDict
from nlk.review.budget import Budget, Work
from nlk.review.judging import rounded
from nlk.rules import Card, Collecting, Draw, View

# Every card gets the same search, so luck averages zero however wrong the search may be.
_NODES = 100
# What to allow for a card. A search ends on a whole expansion, which at a draw is the whole talon.
_ALLOWED_NODES = 2 * _NODES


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


def luck_nodes(view: View) -> int:
    """The work to allow for the luck of a draw."""
    assert isinstance(view.position, Collecting)
    return len(view.position.talon) * _ALLOWED_NODES


def luck_of(budget: Budget, view: View, card: Card) -> Work[Luck]:
    """The luck of drawing ``card``, in a view in which the mover may draw."""
    assert isinstance(view.position, Collecting)
    losses_by_card = {}
    for other in sorted(view.position.talon):
        losses_by_card[other], _ = yield from budget.losses(view.play(Draw(other)), _NODES)
    expected = [fmean(shares) for shares in zip(*losses_by_card.values(), strict=True)]
    return {
        "step": len(view.steps),
        "card": str(card),
        "expected": rounded(expected),
        "luck": rounded(
            [mean - real for mean, real in zip(expected, losses_by_card[card], strict=True)]
        ),
    }
