"""The moves of a deal as plain data, for a log, an animation or a seat's last move."""

from collections.abc import Iterable, Sequence
from typing import NotRequired

from nlk.compat import TypedDict
from nlk.record.positions import notation
from nlk.rules import Card, Give, Step, View


class Played(TypedDict):
    """A move that was made: the deal's number ``step``, counted from 1.

    ``kind`` is draw, keep, give, play or take, and ``to`` the seat that was given the card. If the
    move completed a trick, ``set_aside`` has its cards and ``set_aside_seats`` who played each.
    Only the lines of a stored review of version 1 lack the latter.
    """

    step: int
    seat: int
    kind: str
    card: str
    to: int | None
    began_shedding: bool
    set_aside: list[str]
    set_aside_seats: NotRequired[list[int | None]]
    went_out: bool


def steps_after(view: View, step: int) -> list[Played]:
    """The moves that were made after the first ``step``."""
    steps = list(view.steps)
    return [played(steps, index) for index in range(step, len(steps))]


def played(steps: Sequence[Step], index: int) -> Played:
    step = steps[index]
    return {
        "step": index + 1,
        "seat": step.seat,
        "kind": "play" if isinstance(step.move, Card) else str(step.move).partition(":")[0],
        "card": str(step.card),
        "to": step.move.seat if isinstance(step.move, Give) else None,
        "began_shedding": step.began_shedding,
        "set_aside": notation(step.set_aside),
        "set_aside_seats": who_played(step.set_aside, steps, index + 1),
        "went_out": step.went_out,
    }


def who_played(trick: Iterable[Card], steps: Sequence[Step], until: int) -> list[int | None]:
    """The seat that last played each card within the first ``until`` steps.

    It is ``None`` for a card that already lay there when the deal began from a position.
    """
    return [
        next((steps[at].seat for at in reversed(range(until)) if steps[at].move == card), None)
        for card in trick
    ]


def last_moves(steps: Sequence[Step], players: int) -> list[Played | None]:
    """Each seat's latest move in the current phase."""
    latest: dict[int, int] = {}
    for index in reversed(range(len(steps))):
        if steps[index].began_shedding or len(latest) == players:
            break
        latest.setdefault(steps[index].seat, index)
    return [played(steps, latest[seat]) if seat in latest else None for seat in range(players)]
