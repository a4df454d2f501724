"""The review of a deal: every choice judged, every draw's luck, and the moments that mattered."""

from collections.abc import Callable

from nlk.review.findings import Review
from nlk.review.in_parts import ReviewJob
from nlk.review.judging import NODES
from nlk.rules import Deal


def review(
    deal: Deal, nodes: int = NODES, progress: Callable[[float], object] = lambda _: None
) -> Review:
    """Judge every choice of a deal, measure every draw's luck, and explain the worst mistakes.

    A whole deal takes some seconds, however well or badly it was played.

    Args:
        deal: A deal, finished or not.
        nodes: The search's budget for each choice. A clear one leaves part of that to its player's
            costliest ones. In a deal of over 400 choices, each gets less.
        progress: Called again and again with the share of the work that is done, from 0 to 1.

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
    job = ReviewJob(deal, nodes=nodes)
    while not job.is_whole:
        job.step()
        progress(job.done)
    return job.result()
