"""Reading a request's body, within limits of size and time."""

import asyncio
from typing import TypeVar

from pydantic import TypeAdapter
from starlette.requests import ClientDisconnect, Request

from nlk.server import limits
from nlk.server.rejections import Rejection
from nlk.server.validation import read
from nlk.table.refusals import Refused, TableRefusal

T = TypeVar("T")

_SECONDS = 20


async def read_bytes(request: Request, limit: int) -> bytes:
    too_big = Refused(Rejection.TOO_BIG, limit=f"{limit:,}")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_big
    data = bytearray()
    try:
        async with asyncio.timeout(_SECONDS):
            async for chunk in request.stream():
                data += chunk
                if len(data) > limit:
                    raise too_big
    except (ClientDisconnect, TimeoutError):
        raise Refused(TableRefusal.BAD_MESSAGE, reason="its body did not arrive") from None
    return bytes(data)


async def read_json(request: Request, shape: TypeAdapter[T], limit: int = limits.MAX_MESSAGE) -> T:
    return read(shape, await read_bytes(request, limit))
