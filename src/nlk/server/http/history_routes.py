"""What a browser asks for in order to keep its player's history. The server keeps none."""

import asyncio

from pydantic import TypeAdapter
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute

from nlk.api.summaries import DealFacts, facts_of
from nlk.compat import TypedDict
from nlk.record import parse_record
from nlk.review.own_play import Judgement
from nlk.server import limits
from nlk.server.http.bodies import read_json
from nlk.server.http.deal_routes import find_record
from nlk.server.http.rate_limits import RateLimits, address_of
from nlk.server.http.responses import json_response
from nlk.server.http.schemas import Api
from nlk.server.live.judging_queue import Case, JudgingQueue
from nlk.server.storage import Storage
from nlk.server.validation import Body, Count

# A request for a judgement waits this long for it, which is mostly enough.
_PATIENCE_SECONDS = 2


class WantedJudgement(Body):
    """A ``seat`` in the first deal of a ``record``."""

    record: str
    seat: Count


class NotYet(TypedDict):
    """The judgement is being made. Ask again."""

    waiting: bool


_WANTED = TypeAdapter(WantedJudgement)


class HistoryRoutes:
    def __init__(self, storage: Storage, judging: JudgingQueue, rates: RateLimits) -> None:
        self._storage, self._judging, self._rates = storage, judging, rates

    def routes(self) -> list[BaseRoute]:
        judged = {200: Judgement, 202: NotYet}
        return [
            Api("GET /api/deals/{replay}/seats/{seat:int}", self.facts, gives=DealFacts),
            Api("POST /api/judgements", self.judge, takes=WantedJudgement, gives=judged),
        ]

    async def facts(self, request: Request) -> Response:
        """A finished deal as the history of the player in this seat keeps it."""
        self._rates.spend(request, limits.LOOKUPS)
        text = await find_record(self._storage, request.path_params["replay"])
        return json_response(await self._read(request, Case(text, request.path_params["seat"])))

    async def judge(self, request: Request) -> Response:
        """One seat's own choices, judged while no review waits. With status 202, ask again."""
        self._rates.spend(request, limits.LOOKUPS)
        wanted = await read_json(request, _WANTED, limits.MAX_UPLOAD)
        case = Case(wanted.record, wanted.seat)
        if case not in self._judging:
            self._rates.spend(request, limits.JUDGEMENTS)
            await self._read(request, case)  # A wrong record or seat is refused with its reason.
            self._judging.add(case, address_of(request))
        if judgement := await self._judging.answer(case, _PATIENCE_SECONDS):
            return json_response(judgement)
        return json_response(NotYet(waiting=True), 202)

    async def _read(self, request: Request, case: Case) -> DealFacts:
        moves = len(case.record.split())
        self._rates.spend(request, limits.LOOKUPS, moves // limits.MOVES_A_LOOKUP)
        return await asyncio.to_thread(lambda: facts_of(parse_record(case.record), case.seat))
