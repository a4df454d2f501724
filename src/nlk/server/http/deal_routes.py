"""The routes of stored deals. A deal's link says nothing of its table."""

import asyncio
import re

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute

from nlk.api.deals import Uploaded, read_upload
from nlk.api.problems import RequestRefusal
from nlk.display import Replay, replay_of
from nlk.record import Record, parse_record, to_json
from nlk.record.record import MAX_BYTES
from nlk.review.findings import Queued, Review
from nlk.server import limits
from nlk.server.http.bodies import read_bytes
from nlk.server.http.rate_limits import RateLimits, address_of
from nlk.server.http.responses import json_response
from nlk.server.http.schemas import Api
from nlk.server.live.review_queue import ReviewQueue
from nlk.server.storage import Storage
from nlk.table.refusals import Refused


class DealRoutes:
    def __init__(self, storage: Storage, reviews: ReviewQueue, rates: RateLimits) -> None:
        self._storage, self._reviews, self._rates = storage, reviews, rates

    def routes(self) -> list[BaseRoute]:
        deal = "/api/deals/{replay}"
        return [
            Api("POST /api/deals", self.upload, takes="text/plain", gives={201: Uploaded}),
            Api(f"GET {deal}", self.replay, gives=Replay),
            Api(f"POST {deal}/review", self.review, gives={200: Review, 202: Queued}),
            Api(f"GET {deal}/record.nlk", self.record_as_text, gives="text/plain"),
            Api(f"GET {deal}/record.json", self.record_as_json, gives="application/json"),
        ]

    async def upload(self, request: Request) -> Response:
        """Keep a deal of a record, in either format, for replay and review. `?deal=2` picks it."""
        self._rates.spend(request, limits.REVIEWS)
        data = await read_bytes(request, MAX_BYTES)
        upload = await asyncio.to_thread(read_upload, data, request.query_params.get("deal", "1"))
        await self._storage.keep_record(upload.name, upload.text)
        return json_response(Uploaded(replay=upload.name, deals=upload.deals_in_record), 201)

    async def review(self, request: Request) -> Response:
        """A deal's review, or status 202 and its ready parts: ask again. `?seat=0` comes first."""
        replay, text = request.path_params["replay"], await self._text(request)
        if replay not in self._reviews:
            if stored := await self._storage.review(replay):
                return Response(stored, media_type="application/json")
            if replay not in self._reviews:  # Someone else may have asked meanwhile.
                self._rates.spend(request, limits.REVIEWS)
                self._reviews.add(replay, text, address_of(request))
        if re.fullmatch("[0-8]", seat := request.query_params.get("seat", "")):
            self._reviews.prefer(replay, int(seat))
        return json_response(self._reviews.progress(replay), 202)

    async def replay(self, request: Request) -> Response:
        """Every moment of a finished deal."""
        record = await self._record(request)
        return await asyncio.to_thread(lambda: json_response(replay_of(record)))

    async def record_as_text(self, request: Request) -> Response:
        """A deal's record in the text format."""
        return _download(request, await self._text(request), "nlk", "text/plain")

    async def record_as_json(self, request: Request) -> Response:
        """A deal's record in the JSON format."""
        return _download(request, to_json(await self._record(request)), "json", "application/json")

    async def _text(self, request: Request) -> str:
        self._rates.spend(request, limits.LOOKUPS)
        return await find_record(self._storage, request.path_params["replay"])

    async def _record(self, request: Request) -> Record:
        text = await self._text(request)
        self._rates.spend(request, limits.LOOKUPS, len(text.split()) // limits.MOVES_A_LOOKUP)
        return await asyncio.to_thread(parse_record, text)


async def find_record(storage: Storage, replay: str) -> str:
    """The text of the deal that a link names."""
    if re.fullmatch(r"[\w-]{1,40}", replay, re.A) and (text := await storage.record(replay)):
        return text
    raise Refused(RequestRefusal.NO_DEAL)


def _download(request: Request, text: str, suffix: str, media_type: str) -> Response:
    name = f"nlk-{request.path_params['replay'][:6]}.{suffix}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(text, headers=headers, media_type=media_type)
