"""Why one move was better: play out the engine's line after each, and name what differs."""

from typing import Literal

from nlk.compat import TypedDict
from nlk.display import Played, steps_after
from nlk.review.judging import Choice, analyse
from nlk.rules import Collecting, Draw, Give, Shedding, View, parse_move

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

_NODES = 400
_ROUNDS = 3


class Moment(TypedDict):
    """``better`` and ``played`` are the engine's lines. ``count`` and ``rival`` fill the reason."""

    step: int
    reason: Kind
    count: int
    rival: int
    better: list[Played]
    played: list[Played]


def explain(view: View, choice: Choice) -> Moment:
    assert choice["better"]
    better, played = (_line(view, move) for move in (choice["better"], choice["played"]))
    reason, count, rival = (
        _of_collecting(choice)
        if isinstance(view.position, Collecting)
        else _of_shedding(choice, better, played)
    )
    step = choice["step"]
    return {
        "step": step,
        "reason": reason,
        "count": count,
        "rival": rival,
        "better": steps_after(better, step),
        "played": steps_after(played, step),
    }


def _line(view: View, first: str) -> View:
    """It stops at a draw, as nobody knows what comes then."""
    position, move = view.position, parse_move(first)
    holders = len(position.holders) if isinstance(position, Shedding) else position.players
    for _ in range(max(_ROUNDS * holders, 10)):
        if isinstance(move, Draw) or (view := view.play(move)).result:
            break
        move = analyse(view, _NODES).move
    return view


def _of_collecting(choice: Choice) -> tuple[Kind, int, int]:
    better, played = parse_move(choice["better"] or ""), parse_move(choice["played"])
    if not isinstance(better, Give):
        return "keep_it", 0, played.seat if isinstance(played, Give) else 0
    return "give_elsewhere" if isinstance(played, Give) else "give_it", 0, better.seat


def _of_shedding(choice: Choice, better: View, played: View) -> tuple[Kind, int, int]:
    seat, good, bad = choice["seat"], better.position, played.position
    assert isinstance(good, Shedding)
    assert isinstance(bad, Shedding)
    if choice["exact"] and choice["cost"] == 1:
        return "solved", 0, 0
    hands = good.hands[seat], bad.hands[seat]
    if hands[1] and not hands[0]:
        return "goes_out", sum(step.seat == seat for step in better.steps[choice["step"] :]), 0
    if rivals := set(good.holders) - set(bad.holders) - {seat}:
        return "lets_out", 0, min(rivals)
    trumps = [sum(card.suit == good.trump for card in hand) for hand in hands]
    if trumps[0] > trumps[1]:
        return "trumps", trumps[0] - trumps[1], 0
    if len(hands[0]) < len(hands[1]):
        return "cards", len(hands[1]) - len(hands[0]), 0
    ranks = [sum(card.rank for card in hand) / max(len(hand), 1) for hand in hands]
    return "ranks" if ranks[0] > ranks[1] + 0.5 else "position", 0, 0
