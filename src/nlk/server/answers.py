"""What the HTTP routes share: reading a body within a limit, and answering in JSON."""

import asyncio
from typing import Any, TypeVar

from pydantic import TypeAdapter
from pydantic_core import to_json
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import Response

from nlk.rules.errors import Translatable
from nlk.server import limits
from nlk.server.api import Problem
from nlk.server.hall import Hall
from nlk.server.limits import Allowance
from nlk.server.messages import read
from nlk.server.refusals import Refused, Why
from nlk.server.storage import StorageError

T = TypeVar("T")

_BODY_SECONDS = 20
_STATUS: dict[str, int] = {
    Why.NO_TABLE: 404,
    Why.NO_DEAL: 404,
    Why.NO_PUZZLE: 404,
    Why.ENGINE_BUSY: 503,
    Why.REVIEW_FAILED: 503,
    Why.TOO_BIG: 413,
    Why.TOO_FAST: 429,
    Why.SERVER_FULL: 503,
    Why.NOT_SAVED: 503,
}


def answer(data: Any, status: int = 200) -> Response:
    return Response(to_json(data), status, media_type="application/json")


async def refusal(_request: Request, error: Exception) -> Response:
    if isinstance(error, StorageError):
        error = Refused(Why.NOT_SAVED)
    if not isinstance(error, Translatable):
        error = Refused(Why.BAD_INPUT, reason=str(error))
    status = _STATUS.get(error.code, 400)
    return answer(Problem(code=error.code, details=error.details, message=str(error)), status)


async def body(request: Request, limit: int) -> bytes:
    data = bytearray()
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                data += chunk
                if len(data) > limit:
                    raise Refused(Why.TOO_BIG, limit=f"{limit:,}")
    except (ClientDisconnect, TimeoutError):
        raise Refused(Why.BAD_MESSAGE, reason="its body did not arrive") from None
    return bytes(data)


async def json_body(request: Request, shape: TypeAdapter[T], limit: int = limits.MAX_MESSAGE) -> T:
    return read(shape, await body(request, limit))


def hall_of(request: HTTPConnection) -> Hall:
    hall: Hall = request.app.state.hall
    return hall


def allowance(request: HTTPConnection, limit: tuple[int, float]) -> Allowance:
    """What this client's address has left of one of the ``limits``."""
    by_limit: dict[tuple[int, float], limits.ByAddress] = request.app.state.allowances
    if limit not in by_limit:
        by_limit[limit] = limits.ByAddress(*limit)
    return by_limit[limit][request.client.host if request.client else ""]


def spend(request: HTTPConnection, limit: tuple[int, float], cost: int = 1) -> None:
    if not allowance(request, limit).take(cost):
        raise Refused(Why.TOO_FAST)
