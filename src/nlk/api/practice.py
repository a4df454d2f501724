"""What the tutorial, the puzzles and the adviser ask for. Nothing is kept between requests."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from typing import Any

from nlk.api.problems import RequestRefusal
from nlk.compat import TypedDict
from nlk.display import Played, Scene, scene, steps_after
from nlk.record import Record, position_from_json, to_text
from nlk.record.fields import FieldError
from nlk.record.positions import notation
from nlk.review import Advice
from nlk.review.puzzles import Puzzle, bundled_puzzles, puzzle_of
from nlk.rules import Collecting, Deal, View
from nlk.rules.errors import Impossible
from nlk.table.refusals import Refused

_STEPS_LISTED = 40
_EPOCH = date(1970, 1, 1)


class Studied(TypedDict):
    """A studied position with its latest moves. ``unseen`` are the talon's cards, lowest first."""

    scene: Scene
    steps: list[Played]
    unseen: list[str]
    advice: Advice | None


class Written(TypedDict):
    record: str


class Puzzles(TypedDict):
    """``levels`` has the level of each puzzle, by its id.

    ``daily`` has the puzzles of the days from 1 January 1970 on, and repeats. With it a client
    can go by the player's own date. ``today`` is the one of the date in UTC.
    """

    today: str
    daily: list[str]
    levels: dict[str, int]


def play_through(position: dict[str, Any], moves: Iterable[str]) -> Deal:
    """The deal after some moves from a position in the engine protocol's JSON."""
    try:
        deal = Deal.from_position(position_from_json(position))
    except FieldError as error:
        # Someone who has tapped in cards needs the flaw alone, and not its place in the JSON.
        raise error.__cause__ if isinstance(error.__cause__, Impossible) else error from None
    for move in moves:
        deal = deal.play(move)
    return deal


def studied(view: View, advice: Advice | None) -> Studied:
    position = view.position
    return Studied(
        scene=scene(view),
        steps=steps_after(view, max(len(view.steps) - _STEPS_LISTED, 0)),
        unseen=notation(sorted(position.talon)) if isinstance(position, Collecting) else [],
        advice=advice,
    )


def written(deal: Deal, names: Iterable[str]) -> Written:
    return Written(record=to_text(Record.of(deal, tuple(names))))


def list_puzzles() -> Puzzles:
    levels = {name: puzzle["level"] for name, puzzle in bundled_puzzles().items()}
    daily = [puzzle_of(_EPOCH + timedelta(days))["id"] for days in range(len(levels))]
    return Puzzles(today=puzzle_of(datetime.now(UTC).date())["id"], daily=daily, levels=levels)


def find_puzzle(name: str) -> Puzzle:
    if found := bundled_puzzles().get(name):
        return found
    raise Refused(RequestRefusal.NO_PUZZLE)
