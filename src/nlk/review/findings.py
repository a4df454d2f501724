"""A review's format, and how the findings of its parts are put together."""

from collections.abc import Sequence
from typing import NotRequired

from nlk.compat import TypedDict
from nlk.review.judging import THRESHOLDS, Choice
from nlk.review.luck import Luck
from nlk.review.reasons import Moment

FORMAT_VERSION = 2


class Summary(TypedDict):
    """How one player did in a deal.

    Attributes:
        choices: How often they had more than one legal move.
        error_rate: The mean cost of those choices, which is the measure of skill.
        luck: How far all the deal's draws together lowered their chance to lose.
        grades: How many of their choices got each grade.
    """

    choices: int
    error_rate: float
    luck: float
    grades: dict[str, int]


class Review(TypedDict):
    """The review of a deal, as :func:`review` returns it.

    Attributes:
        version: The version of this format.
        network: Twelve hex digits of a hash of the weights that judged the deal. Only a stored
            review of version 1 lacks it.
        players: For each seat, its number of ``choices``, their mean cost (``error_rate``), its
            total ``luck``, and how many of each of the ``grades`` it got.
        chances: ``chances[n]`` has each seat's chance to lose after ``n`` moves.
        choices: The verdict on every move that was not forced, in the order of play.
        draws: For every draw, its ``step`` and ``card``, each seat's ``expected`` chance to lose
            before it, and each seat's ``luck``: how far the card lowered that chance.
        moments: Each player's three costliest choices, the costliest of all first. Each has its
            ``step``, a ``reason``, and the engine's lines after the ``better`` and the ``played``
            move.
    """

    version: int
    network: NotRequired[str]
    players: list[Summary]
    chances: list[list[float]]
    choices: list[Choice]
    draws: list[Luck]
    moments: list[Moment]


class PartialReview(TypedDict):
    """The parts of a review that are ready. It has no ``version``, as it is never stored.

    Attributes:
        players: As in a review, but ``None`` for a seat that has not been judged yet.
        has_luck: Whether the draws have been measured. Until then everyone's ``luck`` is 0.
        chances: A coarse chart, from the positions that have been searched so far.
        choices: Those of the seats that have been judged. They will not change.
        draws: All of them, or none yet.
        moments: Those of the seats that have been judged. They will not change.
    """

    players: list[Summary | None]
    has_luck: bool
    chances: list[list[float]]
    choices: list[Choice]
    draws: list[Luck]
    moments: list[Moment]


class Queued(TypedDict):
    """How far a review is that is not yet whole.

    Attributes:
        ahead: How many reviews will be made before it.
        done: The share of it that is done.
        partial: What can be read already, once there is something.
    """

    ahead: int
    done: float
    partial: NotRequired[PartialReview]


def summary_of(seat: int, choices: Sequence[Choice], draws: Sequence[Luck]) -> Summary:
    own = [choice for choice in choices if choice["seat"] == seat]
    return {
        "choices": len(own),
        "error_rate": round(sum(choice["cost"] for choice in own) / max(len(own), 1), 5),
        "luck": round(sum(draw["luck"][seat] for draw in draws), 4),
        "grades": {name: sum(choice["grade"] == name for choice in own) for name in THRESHOLDS},
    }


def chart_of(
    moves: int, last: list[float], choices: Sequence[Choice], draws: Sequence[Luck]
) -> list[list[float]]:
    """Each seat's chance to lose before each move, and then ``last``."""
    known = {draw["step"]: draw["expected"] for draw in draws}
    known |= {choice["step"]: choice["loses"] for choice in choices}
    chances = [last]
    for step in reversed(range(moves)):
        chances.append(known.get(step, chances[-1]))  # A forced move changes nothing.
    return chances[::-1]
