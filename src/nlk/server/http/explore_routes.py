"""The route with which a reader of a review looks round its deal. It keeps nothing."""

import asyncio

from pydantic import ConfigDict, TypeAdapter, with_config
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute

from nlk.record import parse_record
from nlk.review.exploring import DealQuestion, Explored, explore, exploring
from nlk.server import limits
from nlk.server.http.bodies import read_json
from nlk.server.http.deal_routes import find_record
from nlk.server.http.rate_limits import RateLimits, address_of
from nlk.server.http.responses import json_response
from nlk.server.http.schemas import Api
from nlk.server.live.coach_queue import CoachQueue
from nlk.server.storage import Storage

_QUESTION = TypeAdapter(with_config(ConfigDict(strict=True, extra="forbid"))(DealQuestion))
# A search takes about as long as this many plain requests.
_LOOKUPS_A_SEARCH = 5


class ExploreRoutes:
    def __init__(self, storage: Storage, coach: CoachQueue, rates: RateLimits) -> None:
        self._storage, self._coach, self._rates = storage, coach, rates

    def routes(self) -> list[BaseRoute]:
        path = "POST /api/deals/{replay}/explore"
        return [Api(path, self.explore, takes=DealQuestion, gives=Explored)]

    async def explore(self, request: Request) -> Response:
        """Try other moves in a deal, weigh every legal move, or have a mistake explained."""
        self._rates.spend(request, limits.LOOKUPS)
        question = await read_json(request, _QUESTION)
        text = await find_record(self._storage, request.path_params["replay"])
        replaying = len(text.split()) // limits.MOVES_A_LOOKUP
        searching = _LOOKUPS_A_SEARCH * question.needs_engine
        self._rates.spend(request, limits.LOOKUPS, replaying + searching)
        [deal] = (await asyncio.to_thread(parse_record, text)).match.deals
        if not question.needs_engine:
            return json_response(await asyncio.to_thread(explore, deal, question))
        return json_response(await self._coach.run(address_of(request), exploring(deal, question)))
