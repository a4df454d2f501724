"""The routes for whoever runs the server."""

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from nlk.server import metrics
from nlk.server.answers import hall_of
from nlk.server.api import Api


async def health(_request: Request) -> Response:
    """The process is running."""
    return PlainTextResponse("ok")


async def readiness(request: Request) -> Response:
    """503 while its storage fails, or while it drains before a shutdown."""
    hall = hall_of(request)
    trouble = (
        "draining" if hall.draining else "storage is failing" if hall.services.failing else None
    )
    return PlainTextResponse(trouble or "ready", 503 if trouble else 200)


async def prometheus(request: Request) -> Response:
    """This process's metrics."""
    hall = hall_of(request)
    metrics.TABLES.set(len(hall.rooms))
    metrics.CONNECTIONS.set(sum(len(room.guests) for room in hall.rooms.values()))
    metrics.BOTS_WAITING.set(hall.services.thinkers.waiting)
    metrics.REVIEWS_WAITING.set(len(hall.reviews.queue))
    metrics.LAG.set(hall.lag)
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)


ROUTES = [
    Api("GET /healthz", health, gives="text/plain"),
    Api("GET /readyz", readiness, gives="text/plain"),
    Api("GET /metrics", prometheus, gives="text/plain"),
]
