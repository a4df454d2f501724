"""The routes for whoever runs the server."""

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute

from nlk import engine
from nlk.server import metrics
from nlk.server.http.schemas import Api
from nlk.server.http.site import Site
from nlk.server.http.visitors import is_operator
from nlk.server.live.bot_pool import BotPool
from nlk.server.live.process import Process
from nlk.server.live.review_queue import ReviewQueue
from nlk.server.live.rooms import Rooms


class HealthRoutes:
    def __init__(
        self, process: Process, rooms: Rooms, bots: BotPool, reviews: ReviewQueue, site: Site
    ) -> None:
        self._site = site
        self._process, self._rooms, self._bots, self._reviews = process, rooms, bots, reviews

    def routes(self) -> list[BaseRoute]:
        return [
            Api("GET /healthz", self.health, gives="text/plain"),
            Api("GET /readyz", self.readiness, gives="text/plain"),
            Api("GET /metrics", self.prometheus, gives="text/plain"),
        ]

    async def health(self, _request: Request) -> Response:
        """The process is running."""
        return PlainTextResponse("ok")

    async def readiness(self, _request: Request) -> Response:
        """503 and the reason while it drains, its storage or engine fails, or it is overloaded."""
        trouble = self._trouble()
        return PlainTextResponse(trouble or "ready", 503 if trouble else 200)

    async def prometheus(self, request: Request) -> Response:
        """This process's metrics. Through a proxy or a tunnel, the status is 404."""
        if not is_operator(request.headers, self._site):
            raise HTTPException(404)
        metrics.TABLES.set(self._rooms.open_count)
        metrics.CONNECTIONS.set(self._rooms.connections)
        metrics.BOTS_WAITING.set(self._bots.waiting)
        metrics.REVIEWS_WAITING.set(self._reviews.waiting)
        metrics.LAG.set(self._process.lag)
        metrics.ENGINE_UP.set(engine.is_ready() and not engine.is_down())
        return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

    def _trouble(self) -> str | None:
        if self._process.is_draining:
            return "draining"
        if self._process.storage_is_failing:
            return "storage is failing"
        if self._process.storage_is_damaged:
            return "the database is damaged"
        if engine.is_down():
            return "the engine is down"
        if self._bots.is_behind():
            return "full: bots are queueing to think"
        if self._process.saves_are_behind:
            return "full: moves are queueing to be saved"
        return "full: the event loop runs late" if self._process.is_overloaded else None
