"""Reasons for the mistakes that a review's budget leaves unexplained."""

from nlk.display import every_view
from nlk.review.findings import Review
from nlk.review.reasons import explain_move
from nlk.rules import Deal, parse_move


def with_every_reason(deal: Deal, review: Review) -> Review:
    """The review with a moment for every graded choice, and not only for each player's costliest.

    It is for output that cannot ask the engine later: the terminal's, and the saved page.
    """
    views, explained = every_view(deal.view), {one["step"]: one for one in review["moments"]}
    moments = []
    for choice in sorted(review["choices"], key=lambda choice: -choice["cost"]):
        if moment := explained.get(choice["step"]):
            moments.append(moment)
        elif choice["grade"] and choice["better"]:
            played, better = parse_move(choice["played"]), parse_move(choice["better"])
            moments.append(explain_move(views[choice["step"]], played, better))
    return {**review, "moments": moments}
