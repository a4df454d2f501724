"""A moment of a deal as plain data for a screen, which then needs no rules of its own."""

from collections.abc import Container

from nlk.compat import TypedDict
from nlk.display.steps import Played, last_moves, who_played
from nlk.display.tracker import Tracker, track
from nlk.record.positions import notation
from nlk.rules import Card, Collecting, Position, View
from nlk.rules.cards import MAX_PLAYERS, lowest_rank

ALL_SEATS = range(MAX_PLAYERS)


class Pile(TypedDict):
    """One seat's cards, and its ``last`` move in this phase.

    Everyone sees how many ``cards`` there are, and in phase 1 the ``top`` one. The whole ``stack``
    (bottom first) or, in phase 2, the ``hand`` is listed only for a viewer who may see it.
    """

    cards: int
    top: str | None
    stack: list[str] | None
    hand: list[str] | None
    last: Played | None


class Outcome(TypedDict):
    """How a deal ended. A drawn one has no ``loser``."""

    ending: str
    loser: int | None


class Scene(TypedDict):
    """A deal after ``step`` moves, as one viewer may see it.

    ``trick_seats`` says who played each card of the ``trick``, and ``progress`` how many cards
    count toward its size. ``out`` has the seats in their order of going out. ``legal`` is empty
    unless the mover's cards may be seen.
    """

    step: int
    phase: int
    turn: int
    lowest_rank: int
    piles: list[Pile]
    talon: int
    drawn: str | None
    to_give: str | None
    trump: str | None
    trick: list[str]
    trick_seats: list[int | None]
    trick_size: int
    progress: int
    to_take: str | None
    out: list[int]
    tracker: Tracker | None
    repetitions: int
    legal: list[str]
    result: Outcome | None


def scene(view: View, shown: Container[int] = ALL_SEATS, tracker: bool = True) -> Scene:
    """The scene for a viewer who may see the cards of the ``shown`` seats, and the ``tracker``."""
    position, result, steps = view.position, view.result, list(view.steps)
    collecting = position if isinstance(position, Collecting) else None
    shedding = None if isinstance(position, Collecting) else position
    trick = shedding.table if shedding else ()
    return {
        "step": len(steps),
        "phase": 1 if collecting else 2,
        "turn": view.turn,
        "lowest_rank": lowest_rank(position.players),
        "piles": [
            _pile(position, seat, seat in shown, last)
            for seat, last in enumerate(last_moves(steps, position.players))
        ],
        "talon": len(collecting.talon) if collecting else 0,
        "drawn": _name(collecting.drawn) if collecting else None,
        "to_give": _name(collecting.card_to_give) if collecting else None,
        "trump": str(shedding.trump) if shedding else None,
        "trick": notation(trick),
        "trick_seats": who_played(trick, steps, len(steps)),
        "trick_size": shedding.trick_size if shedding else 0,
        "progress": shedding.progress if shedding else 0,
        "to_take": _name(shedding.card_to_take) if shedding else None,
        "out": [step.seat for step in steps if step.went_out],
        "tracker": track(shedding, steps) if shedding and tracker else None,
        "repetitions": view.repetitions,
        "legal": list(map(str, view.legal_moves())) if collecting or view.turn in shown else [],
        "result": {"ending": str(result.ending), "loser": result.loser} if result else None,
    }


def with_cards_of(public: Scene, view: View, seat: int) -> Scene:
    """``scene(view, (seat,))``, made cheaply from ``public``, the scene that shows no seat."""
    piles = list(public["piles"])
    piles[seat] = _pile(view.position, seat, True, piles[seat]["last"])
    legal = list(map(str, view.legal_moves())) if view.turn == seat else public["legal"]
    return {**public, "piles": piles, "legal": legal}


def _pile(position: Position, seat: int, is_shown: bool, last: Played | None) -> Pile:
    if isinstance(position, Collecting):
        stack = position.stacks[seat]
        listed, top = notation(stack) if is_shown else None, str(stack[-1]) if stack else None
        return {"cards": len(stack), "top": top, "stack": listed, "hand": None, "last": last}
    hand = position.hands[seat]
    listed = notation(sorted(hand)) if is_shown else None
    return {"cards": len(hand), "top": None, "stack": None, "hand": listed, "last": last}


def _name(card: Card | None) -> str | None:
    return str(card) if card else None
