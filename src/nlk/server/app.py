"""The ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware

from nlk.rules import NlkError
from nlk.server import coach_routes, deal_routes, health_routes, page_routes, table_routes
from nlk.server.answers import refusal
from nlk.server.hall import Hall
from nlk.server.site import Gate, Site


def make_app(hall: Hall, site: Site) -> Starlette:
    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[None]:
        await hall.open()
        yield
        await hall.close()

    app = Starlette(
        routes=[
            *table_routes.ROUTES,
            *deal_routes.ROUTES,
            *coach_routes.ROUTES,
            *health_routes.ROUTES,
            *page_routes.ROUTES,
        ],
        middleware=[Middleware(Gate, site), Middleware(GZipMiddleware, compresslevel=5)],
        exception_handlers={NlkError: refusal},
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False  # It would drop a proxy's prefix.
    app.state.hall, app.state.site, app.state.allowances = hall, site, {}
    return app
