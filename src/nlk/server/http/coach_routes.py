"""The routes behind the tutorial, the puzzles and the adviser. They keep nothing between calls."""

import asyncio
from typing import Annotated, Any

from pydantic import Field, TypeAdapter
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute

from nlk.api import practice
from nlk.api.practice import Puzzles, Studied, Written
from nlk.review.judging import advising
from nlk.review.puzzles import Puzzle
from nlk.rules import Deal
from nlk.server import limits
from nlk.server.http.bodies import read_json
from nlk.server.http.rate_limits import RateLimits, address_of
from nlk.server.http.responses import json_response
from nlk.server.http.schemas import Api
from nlk.server.live.coach_queue import CoachQueue
from nlk.server.validation import Body, ShortText


class Study(Body):
    """A position as in the engine protocol, and the moves from it. Draws name their cards."""

    position: dict[str, Any]
    moves: Annotated[list[ShortText], Field(max_length=limits.MAX_STUDY_MOVES)] = Field([])
    names: Annotated[list[ShortText], Field(max_length=9)] = Field([])
    advise: bool = False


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
        advice = None
        if asked.advise and not deal.result:
            advice = await self._coach.run(address_of(request), advising(deal.view))
        return json_response(practice.studied(deal.view, advice))

    async def study_record(self, request: Request) -> Response:
        """The same position and moves as a record."""
        asked, deal = await self._read_deal(request)
        return json_response(practice.written(deal, asked.names))

    async def puzzles(self, _request: Request) -> Response:
        """Every puzzle's id and level, and which is each day's."""
        return json_response(practice.list_puzzles())

    async def puzzle(self, request: Request) -> Response:
        """One puzzle."""
        return json_response(practice.find_puzzle(request.path_params["puzzle"]))

    async def _read_deal(self, request: Request) -> tuple[Study, Deal]:
        asked = await read_json(request, _STUDY, limits.MAX_UPLOAD)
        self._rates.spend(request, limits.LOOKUPS, 1 + len(asked.moves) // limits.MOVES_A_LOOKUP)
        return asked, await asyncio.to_thread(practice.play_through, asked.position, asked.moves)
