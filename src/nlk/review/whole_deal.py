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
# A player's choices that are explained: at most this many, and none that cost less than this.
MOMENTS, _LEAST_EXPLAINED_COST = 3, 0.005
# Past this many choices, each gets less search, so that no deal takes much longer than a usual one.
_USUAL_CHOICES = 400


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
    players: list[Summary]
    chances: list[list[float]]
    choices: list[Choice]
    draws: list[Luck]
    moments: list[Moment]


def review(
    deal: Deal, nodes: int = NODES, progress: Callable[[float], object] = lambda _: None
) -> Review:
    """Judge every choice of a deal, measure every draw's luck, and explain the worst mistakes.

    A whole deal takes from seconds to minutes, longest for weak play at a large table.

    Args:
        deal: A deal, finished or not.
        nodes: The search's budget for each choice. In a deal of over 400 choices, each gets less.
        progress: Called after each move with the share of the work that is done, from 0 to 1.

    Returns:
        The review. The same deal and budget always give the same one.

    Examples:
        >>> from nlk import Deal
        >>> from nlk.record import position_from_json
        >>> ending = {"players": 4, "phase": 2, "turn": 0, "trump": "h", "table": [], "played": 0,
        ...           "trick_size": 2, "hands": [["7c", "Ad"], ["8c"], [], []]}
        >>> deal = Deal.from_position(position_from_json(ending)).play("7c").play("8c")
        >>> found = review(deal)
        >>> [(moment["step"], moment["reason"]) for moment in found["moments"]]
        [(0, 'solved')]
        >>> found["players"][0]["grades"]
        {'very_bad': 1, 'bad': 0, 'doubtful': 0}
    """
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
        if choice["cost"] >= _LEAST_EXPLAINED_COST and explained[choice["seat"]] < MOMENTS:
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
