"""The ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import BaseRoute

from nlk.rules import NlkError
from nlk.server.http.coach_routes import CoachRoutes
from nlk.server.http.deal_routes import DealRoutes
from nlk.server.http.explore_routes import ExploreRoutes
from nlk.server.http.gate import Gate
from nlk.server.http.health_routes import HealthRoutes
from nlk.server.http.history_routes import HistoryRoutes
from nlk.server.http.lingering import LingeringClose
from nlk.server.http.page_routes import PageRoutes
from nlk.server.http.rate_limits import RateLimits
from nlk.server.http.responses import problem_response
from nlk.server.http.site import Site
from nlk.server.http.table_routes import TableRoutes
from nlk.server.http.visitors import CloudflareVisitors
from nlk.server.services import Services
from nlk.server.tunnel.supervisor import Tunnel


def make_app(services: Services, site: Site, tunnel: Tunnel | None = None) -> Starlette:
    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[None]:
        await services.start()
        async with tunnel.running() if tunnel else nullcontext():
            yield
        await services.stop()

    app = Starlette(
        routes=_routes(services, site),
        middleware=[
            Middleware(LingeringClose),
            *([Middleware(CloudflareVisitors)] if tunnel else []),
            Middleware(Gate, site),
            Middleware(GZipMiddleware, compresslevel=5),
        ],
        exception_handlers={NlkError: problem_response},
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False  # It would drop a proxy's prefix.
    return app


def _routes(services: Services, site: Site) -> list[BaseRoute]:
    storage, process, rooms, coach = (
        services.storage,
        services.process,
        services.rooms,
        services.coach,
    )
    rates = RateLimits()
    return [
        *TableRoutes(rooms, storage, process, coach, site, rates).routes(),
        *DealRoutes(storage, services.reviews, rates).routes(),
        *HistoryRoutes(storage, services.judging, rates).routes(),
        *ExploreRoutes(storage, coach, rates).routes(),
        *CoachRoutes(coach, rates).routes(),
        *HealthRoutes(process, rooms, services.bots, services.reviews, site).routes(),
        *PageRoutes(site, rates).routes(),
    ]
