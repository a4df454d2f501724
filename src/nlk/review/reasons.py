"""Why one move was better: play out the engine's line after each, and name what differs."""

from typing import Literal, NamedTuple

from nlk.compat import TypedDict
from nlk.display import Played, steps_after
from nlk.review.budget import CALL_NODES, Budget, Work
from nlk.review.judging import Choice
from nlk.rules import Card, Collecting, Draw, Give, Move, Shedding, View, parse_move

Kind = Literal[
    "solved",
    "goes_out",
    "lets_out",
    "trumps",
    "cards",
    "ranks",
    "position",
    "keep_it",
    "give_it",
    "give_elsewhere",
]

# A line is searched with at most this budget a move. It goes this often round the table, but has at
# least this many moves.
_NODES, _LAPS, _LEAST_MOVES = 400, 3, 10
# One hand's cards count as higher than another's if their mean rank is higher by more than this.
_RANK_MARGIN = 0.5


class Moment(TypedDict):
    """A costly choice, explained.

    Attributes:
        step: How many moves of the deal came before the choice.
        reason: Which of the catalogue's ``reason.*`` texts says why the other move was better.
        count: The number in that text (turns, trumps or cards), or 0 if it has none.
        rival: The seat that the text names, or 0 if it names none.
        better: The engine's line from the better move on.
        played: Its line from the move that was made.
    """

    step: int
    reason: Kind
    count: int
    rival: int
    better: list[Played]
    played: list[Played]


class Reason(NamedTuple):
    """A kind of reason, with the ``number`` and the ``rival`` for the blanks in its text."""

    kind: Kind
    number: int = 0
    rival: int = 0


def explain(budget: Budget, view: View, choice: Choice, nodes: int) -> Work[Moment]:
    """Explain a choice for which a better move was found, with about ``nodes`` for both lines.

    ``view`` is the deal before the choice.
    """
    assert choice["better"]
    better = yield from best_line(budget, view, choice["better"], nodes // 2, choice["exact"])
    played = yield from best_line(budget, view, choice["played"], nodes // 2, choice["exact"])
    if isinstance(view.position, Collecting):
        reason = collecting_reason(parse_move(choice["better"]), parse_move(choice["played"]))
    elif choice["exact"] and choice["cost"] == 1:
        reason = Reason("solved")
    else:
        reason = shedding_reason(view, better, played)
    step = choice["step"]
    return {
        "step": step,
        "reason": reason.kind,
        "count": reason.number,
        "rival": reason.rival,
        "better": steps_after(better, step),
        "played": steps_after(played, step),
    }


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


def collecting_reason(better: Move, played: Move) -> Reason:
    """A line of phase 1 ends at the next draw, so the reason only says where the card belonged."""
    if isinstance(better, Give):
        kind: Kind = "give_elsewhere" if isinstance(played, Give) else "give_it"
        return Reason(kind, rival=better.seat)
    return Reason("keep_it", rival=played.seat if isinstance(played, Give) else 0)


def shedding_reason(start: View, better: View, played: View) -> Reason:
    """The weightiest difference, for the mover of ``start``, between the ends of the two lines."""
    seat, good, bad = start.turn, better.position, played.position
    assert isinstance(good, Shedding)
    assert isinstance(bad, Shedding)
    good_hand, bad_hand = good.hands[seat], bad.hands[seat]
    good_turns, bad_turns = (
        sum(step.seat == seat for step in line.steps[len(start.steps) :])
        for line in (better, played)
    )
    if not good_hand and (bad_hand or good_turns < bad_turns):
        return Reason("goes_out", good_turns)
    if not bad_hand:  # The move played goes out too, and no hand is better than an empty one.
        return Reason("position")
    if rivals := set(good.holders) - set(bad.holders):
        return Reason("lets_out", rival=min(rivals))
    more_trumps = _trumps(good, seat) - _trumps(bad, seat)
    if more_trumps > 0:
        return Reason("trumps", more_trumps)
    if len(good_hand) < len(bad_hand):
        return Reason("cards", len(bad_hand) - len(good_hand))
    if _mean_rank(good_hand) > _mean_rank(bad_hand) + _RANK_MARGIN:
        return Reason("ranks")
    return Reason("position")


def _trumps(position: Shedding, seat: int) -> int:
    return sum(card.suit == position.trump for card in position.hands[seat])


def _mean_rank(hand: frozenset[Card]) -> float:
    return sum(card.rank for card in hand) / len(hand)
