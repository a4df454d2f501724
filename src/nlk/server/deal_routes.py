"""The routes of finished deals. A deal's link says nothing of its table."""

import asyncio
import re

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from nlk.record import Record, parse_record, to_json
from nlk.record.scene import replay_of
from nlk.server import limits
from nlk.server.answers import answer, hall_of, spend
from nlk.server.refusals import Refused, Why


async def stored_text(request: Request) -> str:
    spend(request, limits.LOOKUPS)
    replay, storage = request.path_params["replay"], hall_of(request).services.storage
    if re.fullmatch(r"[\w-]{1,40}", replay, re.A) and (text := await storage.record(replay)):
        return text
    raise Refused(Why.NO_DEAL)


async def stored_record(request: Request) -> Record:
    return await asyncio.to_thread(parse_record, await stored_text(request))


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
    Route("/api/deals/{replay}", replay),
    Route("/api/deals/{replay}/record.nlk", record_as_text),
    Route("/api/deals/{replay}/record.json", record_as_json),
]
