"""What a review comes to for one player. ``web/coach/review-verdict.js`` says the same on pages."""

from typing import Literal

from nlk.display import Outcome
from nlk.review.judging import THRESHOLDS
from nlk.rules import Ending

Fate = Literal["lost", "escaped", "open"]
Verdict = Literal[
    "lost_by_play",
    "lost_by_luck",
    "lost_by_both",
    "lost_anyway",
    "escaped_by_play",
    "escaped_by_luck",
    "escaped_by_both",
    "escaped_anyway",
    "more_play",
    "more_luck",
    "neither",
]

_NOTABLE = THRESHOLDS["bad"]


def fate_of(result: Outcome | None, seat: int) -> Fate:
    """It is open if the deal was not played to a loss."""
    if not result or result["ending"] != Ending.LAST_HOLDER:
        return "open"
    return "lost" if result["loser"] == seat else "escaped"


def luck_or_play(fate: Fate, cost: float, luck: float) -> Verdict:
    """``cost`` is that of all the player's choices, and ``luck`` that of all the draws."""
    if fate == "escaped":
        if cost < _NOTABLE:
            return "escaped_by_play" if luck < _NOTABLE else "escaped_by_both"
        return "escaped_anyway" if luck < _NOTABLE else "escaped_by_luck"
    if fate == "open":
        if max(cost, abs(luck)) < _NOTABLE:
            return "neither"
        return "more_play" if cost >= abs(luck) else "more_luck"
    if max(cost, -luck) < _NOTABLE:
        return "lost_anyway"
    if cost >= 2 * -luck:
        return "lost_by_play"
    return "lost_by_luck" if -luck >= 2 * cost else "lost_by_both"
