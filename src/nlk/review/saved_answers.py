"""What a reader may ask about a deal, answered in advance for a page that has no engine."""

from collections.abc import Iterator, Sequence

from nlk.display import Played, every_view
from nlk.review.exploring import Explored, tried, views_along, weigh_moves
from nlk.review.findings import Review
from nlk.rules import Deal, View

# For each legal move, except at the moments. So the answers take less work than the review itself.
_SHORT_NODES = 150
# In a deal that was drawn out, only this many choices, the costliest, can be tried another way.
_MOST_CHOICES = 600


def saved_answers(deal: Deal, review: Review) -> dict[str, Explored]:
    """Each position's moves with their chances and scenes, and the scenes of the moments' lines.

    The keys are those that ``keyOf`` makes in ``web/coach/review-explorer.js``.
    """
    views, answers = every_view(deal.view), dict[str, Explored]()
    moments = {moment["step"] for moment in review["moments"]}
    for step, view in enumerate(views):
        options = weigh_moves(view) if step in moments else weigh_moves(view, _SHORT_NODES)
        answers[f"{step}||options"] = {"scenes": [], "steps": [], "options": options}
    for step, moves in _lines(views, review):
        line = [*views_along(views[step], moves, deal.view)]
        answers[f"{step}|{' '.join(moves)}|"] = tried(line, step)
    return answers


def _lines(views: Sequence[View], review: Review) -> Iterator[tuple[int, list[str]]]:
    """Each line that can be followed: the step at which it leaves the deal, and its moves."""
    costliest = sorted(review["choices"], key=lambda choice: -choice["cost"])[:_MOST_CHOICES]
    for step in (*(choice["step"] for choice in costliest), len(views) - 1):
        for move in views[step].legal_moves():
            yield step, [str(move)]
    for moment in review["moments"]:
        for line in (moment["better"], moment["played"]):
            yield moment["step"], [*map(_move_of, line)]


def _move_of(step: Played) -> str:
    if step["kind"] == "give":
        return f"give:{step['to']}"
    return step["card"] if step["kind"] == "play" else step["kind"]
