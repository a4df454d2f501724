"""The review of a deal: every choice judged, every draw's luck, and the moments that mattered."""

from collections import Counter
from collections.abc import Callable

from nlk.compat import TypedDict
from nlk.display import every_view
from nlk.review.judging import NODES, THRESHOLDS, Choice, expected_losses, judge, rounded
from nlk.review.luck import Luck, luck_of
from nlk.review.reasons import Moment, explain
from nlk.rules import Deal, Draw

FORMAT_VERSION = 1
MOMENTS = 3
# Past this many choices, each gets less search, so that no deal takes much longer than a usual one.
_USUAL_CHOICES = 400


class Summary(TypedDict):
    """A player's deal. ``error_rate`` is the mean cost of their unforced choices."""

    choices: int
    error_rate: float
    luck: float
    grades: dict[str, int]


class Review(TypedDict):
    """``chances[n]`` has each seat's chance to lose after ``n`` moves.

    ``moments`` explains each player's three costliest choices, the costliest of all first.
    """

    version: int
    players: list[Summary]
    chances: list[list[float]]
    choices: list[Choice]
    draws: list[Luck]
    moments: list[Moment]


def review(
    deal: Deal, nodes: int = NODES, progress: Callable[[float], object] = lambda _: None
) -> Review:
    """Review a deal, finished or not. ``progress`` hears the share of the work that is done."""
    views, steps, seats = every_view(deal.view), deal.view.steps, range(deal.position.players)
    unforced = {at for at in range(len(steps)) if len(views[at].legal_moves()) > 1}
    nodes = nodes * _USUAL_CHOICES // max(len(unforced), _USUAL_CHOICES)
    choices, draws, known = [], [], {}
    for at, step in enumerate(steps):
        if isinstance(step.move, Draw):
            draws.append(luck_of(views[at], step.card))
            known[at] = draws[-1]["expected"]
        if at in unforced:
            choices.append(judge(views[at], step.move, nodes))
            known[at] = choices[-1]["loses"]
        progress(0.95 * (at + 1) / len(steps))

    chances = [rounded(expected_losses(views[-1], nodes)[0])]
    for at in reversed(range(len(steps))):
        chances.append(known.get(at, chances[-1]))  # A forced move changes nothing.

    moments, explained = [], Counter[int]()
    for choice in sorted(choices, key=lambda choice: -choice["cost"]):
        if choice["cost"] >= 0.005 and explained[choice["seat"]] < MOMENTS:
            explained[choice["seat"]] += 1
            moments.append(explain(views[choice["step"]], choice))
    progress(1)
    return {
        "version": FORMAT_VERSION,
        "players": [_summary(seat, choices, draws) for seat in seats],
        "chances": chances[::-1],
        "choices": choices,
        "draws": draws,
        "moments": moments,
    }


def _summary(seat: int, choices: list[Choice], draws: list[Luck]) -> Summary:
    own = [choice for choice in choices if choice["seat"] == seat]
    return {
        "choices": len(own),
        "error_rate": round(sum(choice["cost"] for choice in own) / max(len(own), 1), 5),
        "luck": round(sum(draw["luck"][seat] for draw in draws), 4),
        "grades": {name: sum(choice["grade"] == name for choice in own) for name in THRESHOLDS},
    }
