"""The routes behind the tutorial, the puzzles and the adviser. They keep nothing between calls."""

import asyncio
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import Field, TypeAdapter
from starlette.requests import Request
from starlette.responses import Response

from nlk.compat import TypedDict
from nlk.display import Played, Scene, scene, steps_after
from nlk.record import Record, position_from_json, to_text
from nlk.record.fields import FieldError
from nlk.record.positions import notation
from nlk.review import Advice, advise
from nlk.review.puzzles import Puzzle, bundled_puzzles, puzzle_of
from nlk.rules import Collecting, Deal
from nlk.rules.errors import Impossible
from nlk.server import limits
from nlk.server.answers import answer, hall_of, json_body, spend
from nlk.server.api import Api
from nlk.server.messages import Strict, Word
from nlk.server.refusals import Refused, Why

_STEPS_LISTED = 40


class Study(Strict):
    """A position as in the engine protocol, and the moves from it. Draws name their cards."""

    position: dict[str, Any]
    moves: Annotated[list[Word], Field(max_length=limits.MAX_STUDY_MOVES)] = Field([])
    names: Annotated[list[Word], Field(max_length=9)] = Field([])
    advise: bool = False


class Studied(TypedDict):
    """``unseen`` are the talon's cards, in rising order."""

    scene: Scene
    steps: list[Played]
    unseen: list[str]
    advice: Advice | None


class Written(TypedDict):
    record: str


class Puzzles(TypedDict):
    """``levels`` has the level of each puzzle, by its id."""

    today: str
    levels: dict[str, int]


_STUDY = TypeAdapter(Study)


async def _deal(request: Request) -> tuple[Study, Deal]:
    def play() -> Deal:
        try:
            deal = Deal.from_position(position_from_json(asked.position))
        except FieldError as error:
            raise error.__cause__ if isinstance(error.__cause__, Impossible) else error from None
        for move in asked.moves:
            deal = deal.play(move)
        return deal

    asked = await json_body(request, _STUDY, limits.MAX_UPLOAD)
    spend(request, limits.LOOKUPS, 1 + len(asked.moves) // limits.MOVES_A_LOOKUP)
    return asked, await asyncio.to_thread(play)


async def study(request: Request) -> Response:
    """The scene after some moves, with advice if asked. A refusal names the broken rule."""
    asked, deal = await _deal(request)
    view, thinkers = deal.view, hall_of(request).services.thinkers
    return answer(
        Studied(
            scene=scene(view),
            steps=steps_after(view, max(len(view.steps) - _STEPS_LISTED, 0)),
            unseen=notation(sorted(deal.position.talon))
            if isinstance(deal.position, Collecting)
            else [],
            advice=await thinkers.coach(advise, view) if asked.advise and not view.result else None,
        )
    )


async def study_record(request: Request) -> Response:
    """The same position and moves as a record."""
    asked, deal = await _deal(request)
    return answer(Written(record=to_text(Record.of(deal, tuple(asked.names)))))


async def puzzles(_request: Request) -> Response:
    """Every puzzle's id and level, and today's by UTC."""
    levels = {name: puzzle["level"] for name, puzzle in bundled_puzzles().items()}
    return answer(Puzzles(today=puzzle_of(datetime.now(UTC).date())["id"], levels=levels))


async def puzzle(request: Request) -> Response:
    """One puzzle."""
    if found := bundled_puzzles().get(request.path_params["puzzle"]):
        return answer(found)
    raise Refused(Why.NO_PUZZLE)


ROUTES = [
    Api("POST /api/study", study, takes=Study, gives=Studied),
    Api("POST /api/study/record", study_record, takes=Study, gives=Written),
    Api("GET /api/puzzles", puzzles, gives=Puzzles),
    Api("GET /api/puzzles/{puzzle}", puzzle, gives=Puzzle),
]
