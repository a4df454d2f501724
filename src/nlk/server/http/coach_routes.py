"""The routes behind the tutorial, the puzzles and the adviser. They keep nothing between calls."""

import asyncio
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import Field, TypeAdapter
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute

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
from nlk.server.http.bodies import read_json
from nlk.server.http.rate_limits import RateLimits
from nlk.server.http.responses import json_response
from nlk.server.http.schemas import Api
from nlk.server.live.coach_queue import CoachQueue
from nlk.server.rejections import Rejection
from nlk.server.validation import Body, ShortText
from nlk.table.refusals import Refused

_STEPS_LISTED = 40


class Study(Body):
    """A position as in the engine protocol, and the moves from it. Draws name their cards."""

    position: dict[str, Any]
    moves: Annotated[list[ShortText], Field(max_length=limits.MAX_STUDY_MOVES)] = Field([])
    names: Annotated[list[ShortText], Field(max_length=9)] = Field([])
    advise: bool = False


class Studied(TypedDict):
    """A studied position with its latest moves. ``unseen`` are the talon's cards, lowest first."""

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


class CoachRoutes:
    def __init__(self, coach: CoachQueue, rates: RateLimits) -> None:
        self._coach, self._rates = coach, rates

    def routes(self) -> list[BaseRoute]:
        return [
            Api("POST /api/study", self.study, takes=Study, gives=Studied),
            Api("POST /api/study/record", self.study_record, takes=Study, gives=Written),
            Api("GET /api/puzzles", self.puzzles, gives=Puzzles),
            Api("GET /api/puzzles/{puzzle}", self.puzzle, gives=Puzzle),
        ]

    async def study(self, request: Request) -> Response:
        """The scene after some moves, with advice if asked. A refusal names the broken rule."""
        asked, deal = await self._read_deal(request)
        view, position = deal.view, deal.position
        wants_advice = asked.advise and not view.result
        studied = Studied(
            scene=scene(view),
            steps=steps_after(view, max(len(view.steps) - _STEPS_LISTED, 0)),
            unseen=notation(sorted(position.talon)) if isinstance(position, Collecting) else [],
            advice=await self._coach.run(advise, view) if wants_advice else None,
        )
        return json_response(studied)

    async def study_record(self, request: Request) -> Response:
        """The same position and moves as a record."""
        asked, deal = await self._read_deal(request)
        return json_response(Written(record=to_text(Record.of(deal, tuple(asked.names)))))

    async def puzzles(self, _request: Request) -> Response:
        """Every puzzle's id and level, and today's by UTC."""
        levels = {name: puzzle["level"] for name, puzzle in bundled_puzzles().items()}
        today = puzzle_of(datetime.now(UTC).date())
        return json_response(Puzzles(today=today["id"], levels=levels))

    async def puzzle(self, request: Request) -> Response:
        """One puzzle."""
        if found := bundled_puzzles().get(request.path_params["puzzle"]):
            return json_response(found)
        raise Refused(Rejection.NO_PUZZLE)

    async def _read_deal(self, request: Request) -> tuple[Study, Deal]:
        asked = await read_json(request, _STUDY, limits.MAX_UPLOAD)
        self._rates.spend(request, limits.LOOKUPS, 1 + len(asked.moves) // limits.MOVES_A_LOOKUP)
        return asked, await asyncio.to_thread(_play_through, asked)


def _play_through(study: Study) -> Deal:
    try:
        deal = Deal.from_position(position_from_json(study.position))
    except FieldError as error:
        # Someone who has tapped in cards needs the flaw alone, and not its place in the JSON.
        raise error.__cause__ if isinstance(error.__cause__, Impossible) else error from None
    for move in study.moves:
        deal = deal.play(move)
    return deal
