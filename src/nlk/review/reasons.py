"""Why one move was better: play out the engine's line after each, and name what differs."""

from typing import NotRequired

from nlk.compat import TypedDict
from nlk.display import Played, steps_after
from nlk.review.budget import CALL_NODES, Budget, Work, finish
from nlk.review.collecting_reasons import collecting_reason
from nlk.review.comparison import Comparison, compare
from nlk.review.judging import NODES, Choice, as_choice
from nlk.review.mistakes import MistakeKind, kind_of
from nlk.review.reason_kinds import VAGUE, Kind, Reason
from nlk.review.shedding_reasons import shedding_reason
from nlk.rules import Collecting, Draw, Move, Shedding, View, parse_move

# A line is searched with at most this budget a move. It goes this often round the table, but has at
# least this many moves.
_NODES, _LAPS, _LEAST_MOVES = 400, 3, 10
# For a move that is explained outside a review: all of its work, and the part for its two lines.
_ONE_MOVE_NODES, _ONE_MOVE_LINES = 16 * NODES, 3 * NODES
# The results of an ending by the mover's share of the loss: after the better move, and the other.
_PROOFS: dict[tuple[float, float], Kind] = {
    (0, 1): "solved",
    (0, 0.5): "allows_draw",
    (0.5, 1): "misses_draw",
}


class Why(TypedDict):
    """One sentence against a move.

    Attributes:
        reason: Which of the catalogue's ``reason.*`` texts says why the other move was better.
        count: The number in that text (turns, trumps, cards or per cent), or 0 if it has none.
        rival: The seat that the text names, or 0 if it names none.
        card: The card that the text names, if any.
    """

    reason: Kind
    count: int
    rival: int
    card: NotRequired[str]


class Moment(Why):
    """A costly choice, explained.

    Attributes:
        step: How many moves of the deal came before the choice.
        detail: If the ``reason`` is the solver's proof: what goes wrong on the way.
        mistake: Its kind, which names a lesson. Only a stored review of version 1 lacks it.
        better: The engine's line from the better move on.
        played: The move that was made, and then the engine's line: not the deal's own moves.
    """

    step: int
    detail: NotRequired[Why]
    mistake: NotRequired[MistakeKind]
    better: list[Played]
    played: list[Played]


def explain_move(view: View, played: Move, better: Move) -> Moment:
    """Say why ``better`` is the better of two different legal moves. It takes about 0.1 s."""
    return finish(explaining_move(view, played, better))


def explaining_move(view: View, played: Move, better: Move) -> Work[Moment]:
    """The work of :func:`explain_move`."""
    budget = Budget(_ONE_MOVE_NODES)
    found = Comparison(view, played, better, (), 0.0, exact=False)
    yield from compare(budget, found, _NODES, budget.for_solver())
    # The caller's verdict stands, even if this short look does not bear it out.
    choice = as_choice(found)
    choice["better"] = str(better)
    return (yield from explain(budget, view, choice, _ONE_MOVE_LINES))


def explain(budget: Budget, view: View, choice: Choice, nodes: int) -> Work[Moment]:
    """Explain a choice for which a better move was found, with about ``nodes`` for both lines.

    ``view`` is the deal before the choice.
    """
    assert choice["better"]
    position, step = view.position, choice["step"]
    better_move, played_move = parse_move(choice["better"]), parse_move(choice["played"])
    better = yield from best_line(budget, view, choice["better"], nodes // 2, choice["exact"])
    played = yield from best_line(budget, view, choice["played"], nodes // 2, choice["exact"])
    if isinstance(position, Collecting):
        reason = collecting_reason(position, better_move, played_move, choice["loses"])
    else:
        reason = shedding_reason(view, better, played)
    proof = _proof(view, choice)
    moment: Moment = {
        "step": step,
        **_why(Reason(proof) if proof else reason),  # type: ignore[typeddict-item]
        "mistake": kind_of(position, played_move, better_move),
        "better": steps_after(better, step),
        "played": steps_after(played, step),
    }
    if proof and reason.kind not in VAGUE:
        moment["detail"] = _why(reason)
    return moment


def best_line(budget: Budget, view: View, first: str, nodes: int, exact: bool) -> Work[View]:
    """The view after a move and the engine's replies. It stops before a card would be drawn.

    The line of an ``exact`` verdict has to bear it out, so there the solver finds the replies.
    """
    position, move = view.position, parse_move(first)
    holders = len(position.holders) if isinstance(position, Shedding) else position.players
    length = max(_LAPS * holders, _LEAST_MOVES)
    each = max(0, min(_NODES, nodes // length - 2 * CALL_NODES))
    while not isinstance(move, Draw):
        view, length = view.play(move), length - 1
        if view.result or not length:
            break
        move = (yield from budget.search(view, each, budget.for_solver() if exact else 0)).move
    return view


def _proof(view: View, choice: Choice) -> Kind | None:
    if not choice["exact"]:
        return None
    best = choice["loses"][view.turn]
    return _PROOFS.get((best, best + choice["cost"]))


def _why(reason: Reason) -> Why:
    why = Why(reason=reason.kind, count=reason.number, rival=reason.rival)
    if reason.card:
        why["card"] = str(reason.card)
    return why
