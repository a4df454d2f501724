"""The routes of stored deals. A deal's link says nothing of its table."""

import asyncio
import hashlib
from dataclasses import replace

from starlette.requests import Request
from starlette.responses import Response

from nlk.compat import TypedDict
from nlk.display import Replay, replay_of
from nlk.record import Record, parse_record, to_json, to_text
from nlk.review import Review
from nlk.server import limits
from nlk.server.answers import answer, body, hall_of, spend
from nlk.server.api import Api
from nlk.server.refusals import Refused, Why


class Uploaded(TypedDict):
    """``deals`` says how many the record holds."""

    replay: str
    deals: int


class Queued(TypedDict):
    """``ahead`` counts the reviews before this one, and ``done`` is the share of it that is."""

    ahead: int
    done: float


async def upload(request: Request) -> Response:
    """Keep one deal of a record, in either format, for replay and review. `?deal=2` picks it."""
    spend(request, limits.REVIEWS)
    record = await asyncio.to_thread(parse_record, await body(request, limits.MAX_UPLOAD))
    deals = {str(index + 1): index for index in range(len(record.match.deals))}
    if (index := deals.get(request.query_params.get("deal", "1"))) is None:
        raise Refused(Why.BAD_INPUT, reason="the record holds no such deal")
    match = replace(record.match, deals=record.match.deals[index : index + 1])
    seals = {0: record.seals[index]} if index in record.seals else {}
    text = to_text(replace(record, match=match, seals=seals))
    # Named by its content, so that a second upload stores nothing and finds its review ready.
    name = hashlib.sha256(text.encode()).hexdigest()[:24]
    await hall_of(request).services.storage.keep_record(name, text)
    return answer(Uploaded(replay=name, deals=len(deals)), 201)


async def review(request: Request) -> Response:
    """A deal's review. Until it is ready the status is 202, with its progress: ask again."""
    hall, name = hall_of(request), request.path_params["replay"]
    text = await stored_text(request)
    if name not in hall.reviews.queue:
        if stored := await hall.services.storage.review(name):
            return Response(stored, media_type="application/json")
        if name not in hall.reviews.queue:  # Someone else may have asked meanwhile.
            spend(request, limits.REVIEWS)
            hall.reviews.add(name, text)
    ahead, done = hall.reviews.progress(name)
    return answer(Queued(ahead=ahead, done=done), 202)


async def stored_text(request: Request) -> str:
    spend(request, limits.LOOKUPS)
    return await hall_of(request).record(request.path_params["replay"])


async def stored_record(request: Request) -> Record:
    text = await stored_text(request)
    spend(request, limits.LOOKUPS, len(text.split()) // limits.MOVES_A_LOOKUP)
    return await asyncio.to_thread(parse_record, text)


async def replay(request: Request) -> Response:
    """Every moment of a finished deal."""
    record = await stored_record(request)
    return await asyncio.to_thread(lambda: answer(replay_of(record)))


async def record_as_text(request: Request) -> Response:
    """A deal's record in the text format."""
    return _download(request, await stored_text(request), "nlk", "text/plain")


async def record_as_json(request: Request) -> Response:
    """A deal's record in the JSON format."""
    return _download(request, to_json(await stored_record(request)), "json", "application/json")


def _download(request: Request, text: str, suffix: str, kind: str) -> Response:
    name = f"nlk-{request.path_params['replay'][:6]}.{suffix}"
    return Response(text, 200, {"Content-Disposition": f'attachment; filename="{name}"'}, kind)


ROUTES = [
    Api("POST /api/deals", upload, takes="text/plain", gives={201: Uploaded}),
    Api("GET /api/deals/{replay}", replay, gives=Replay),
    Api("POST /api/deals/{replay}/review", review, gives={200: Review, 202: Queued}),
    Api("GET /api/deals/{replay}/record.nlk", record_as_text, gives="text/plain"),
    Api("GET /api/deals/{replay}/record.json", record_as_json, gives="application/json"),
]
