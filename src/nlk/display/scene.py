"""A moment of a deal as plain data for a screen, which then needs no rules of its own."""

from collections.abc import Container

from nlk.compat import TypedDict
from nlk.record.positions import notation
from nlk.record.record import Record
from nlk.record.seal import Seal
from nlk.rules import Card, Collecting, Give, HouseRules, Step, View
from nlk.rules.cards import lowest_rank

ALL_SEATS = range(9)


class Pile(TypedDict):
    """A seat's cards: how many, a stack's ``top``, and the ``hand`` if it may be seen."""

    cards: int
    top: str | None
    hand: list[str] | None


class Outcome(TypedDict):
    ending: str
    loser: int | None


class Scene(TypedDict):
    """The deal after ``step`` moves. ``legal`` is empty unless the mover's cards may be seen."""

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
    trick_size: int
    progress: int
    to_take: str | None
    repetitions: int
    legal: list[str]
    result: Outcome | None


class Played(TypedDict):
    """The deal's move number ``step``, from 1. ``to`` is the seat that was given a card."""

    step: int
    seat: int
    kind: str
    card: str
    to: int | None
    began_shedding: bool
    set_aside: list[str]
    went_out: bool


class Replay(TypedDict):
    """A whole deal: ``scenes[n]`` is the deal after ``n`` moves."""

    names: tuple[str, ...]
    bots: list[str | None]
    date: str | None
    dealer: int | None
    rules: HouseRules
    seal: Seal | None
    scenes: list[Scene]
    steps: list[Played]


def replay_of(record: Record, index: int = 0) -> Replay:
    deal = record.match.deals[index]
    return {
        "names": record.names,
        "bots": [record.bots.get(seat) for seat in range(len(record.names))],
        "date": record.date,
        "dealer": deal.dealer,
        "rules": record.match.rules,
        "seal": record.seals.get(index),
        "scenes": list(map(scene, every_view(deal.view))),
        "steps": steps_after(deal.view, 0),
    }


def scene(view: View, shown: Container[int] = ALL_SEATS) -> Scene:
    """Only the hands of the ``shown`` seats are listed."""
    position, result = view.position, view.result
    collecting = position if isinstance(position, Collecting) else None
    shedding = None if isinstance(position, Collecting) else position
    piles: list[Pile]
    if isinstance(position, Collecting):
        piles = [
            {"cards": len(stack), "top": str(stack[-1]) if stack else None, "hand": None}
            for stack in position.stacks
        ]
    else:
        piles = [
            {"cards": len(hand), "top": None, "hand": notation(sorted(hand)) if see else None}
            for seat, hand in enumerate(position.hands)
            for see in [seat in shown]
        ]
    return {
        "step": len(view.steps),
        "phase": 1 if collecting else 2,
        "turn": view.turn,
        "lowest_rank": lowest_rank(position.players),
        "piles": piles,
        "talon": len(collecting.talon) if collecting else 0,
        "drawn": _name(collecting.drawn) if collecting else None,
        "to_give": _name(collecting.card_to_give) if collecting else None,
        "trump": str(shedding.trump) if shedding else None,
        "trick": notation(shedding.table) if shedding else [],
        "trick_size": shedding.trick_size if shedding else 0,
        "progress": shedding.progress if shedding else 0,
        "to_take": _name(shedding.card_to_take) if shedding else None,
        "repetitions": view.repetitions,
        "legal": list(map(str, view.legal_moves())) if collecting or view.turn in shown else [],
        "result": {"ending": str(result.ending), "loser": result.loser} if result else None,
    }


def steps_after(view: View, step: int) -> list[Played]:
    return [_played(*numbered) for numbered in enumerate(view.steps[step:], step + 1)]


def every_view(view: View) -> list[View]:
    """The deal before its first move and after each. The last is ``view``, conceded or not."""
    views = [View.at(view.start)]
    for step in view.steps:
        views.append(views[-1].play(step.move))
    return [*views[:-1], view]


def _played(number: int, step: Step) -> Played:
    return {
        "step": number,
        "seat": step.seat,
        "kind": "play" if isinstance(step.move, Card) else str(step.move).partition(":")[0],
        "card": str(step.card),
        "to": step.move.seat if isinstance(step.move, Give) else None,
        "began_shedding": step.began_shedding,
        "set_aside": notation(step.set_aside),
        "went_out": step.went_out,
    }


def _name(card: Card | None) -> str | None:
    return str(card) if card else None
