"""What is the same for everyone: the client's files, the texts, the rules and the API's schemas."""

import mimetypes

from starlette.convertors import PathConvertor, register_url_convertor
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from nlk.client.document import build_folder, server_document
from nlk.client.files import rules_html
from nlk.languages import LANGUAGES, browser_texts
from nlk.server import limits
from nlk.server.http.app_routes import app_routes
from nlk.server.http.client_routes import ClientRoutes
from nlk.server.http.rate_limits import RateLimits
from nlk.server.http.responses import json_response
from nlk.server.http.schemas import Api, message_schema, openapi
from nlk.server.http.site import Site
from nlk.web import WEB

# Python takes these from the system, which may lack them or, on Windows, have them wrong.
for _suffix, _kind in {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".packed": "application/gzip",
}.items():
    mimetypes.add_type(_kind, _suffix)


class _PageAddress(PathConvertor):
    """A page's path, even with the punctuation that a chat app took for a part of the link.

    Every page is the same document, whose script reads the address: see ``address-forms.js``.
    """

    regex = (
        r"(?:t|screen|d|puzzles|lessons)/.+"
        r"|(?:learn|puzzles|adviser|history|progress|practice|lessons)?[^A-Za-z0-9]*"
    )


register_url_convertor("page", _PageAddress())


class PageRoutes:
    def __init__(self, site: Site, rates: RateLimits) -> None:
        self._prefix, self._rates = site.prefix, rates
        if site.app:
            self._document = server_document(site.prefix, site.app.id, build_folder(site.app.id))
            self._file_routes = app_routes(site.app)
        else:
            client = ClientRoutes()
            self._document = server_document(site.prefix, None, client.folder)
            self._file_routes = client.routes()

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/{address:page}", self.page),
            Api("GET /api/rules/{language}", self.rules, gives="text/html"),
            Api("GET /api/openapi.json", self.route_schema, "routes", gives="application/json"),
            Api("GET /api/messages.json", self.messages, gives="application/json"),
            Route("/web/lang/{language}.json", self.texts),
            Mount("/web", StaticFiles(directory=WEB)),
            *self._file_routes,
        ]

    async def page(self, _request: Request) -> Response:
        return HTMLResponse(self._document)

    async def rules(self, request: Request) -> Response:
        """The rules in one language, as HTML."""
        return HTMLResponse(rules_html(_language(request)))

    async def texts(self, request: Request) -> Response:
        return json_response(browser_texts(_language(request)))

    async def route_schema(self, request: Request) -> Response:
        """This API, as OpenAPI."""
        self._rates.spend(request, limits.REVIEWS)
        return json_response(openapi(request.app.routes, self._prefix))

    async def messages(self, request: Request) -> Response:
        """The messages of a table's socket, as JSON Schema."""
        self._rates.spend(request, limits.REVIEWS)
        return json_response(message_schema())


def _language(request: Request) -> str:
    language: str = request.path_params["language"]
    if language not in LANGUAGES:
        raise HTTPException(404)
    return language
