"""What is the same for everyone: the client's files, the rules and the API's description."""

import mimetypes
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from nlk.languages import LANGUAGES, browser_texts, rules_text
from nlk.server import limits
from nlk.server.answers import answer, spend
from nlk.server.api import Api, message_schema, openapi
from nlk.web import WEB

# Windows takes these from its registry, where they are often wrong.
for _suffix, _kind in ((".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml")):
    mimetypes.add_type(_kind, _suffix)

# Every page is the same document, whose script reads the address.
PAGES = ("/", "/t/{code}", "/d/{replay}", "/learn", "/puzzles", "/puzzles/{puzzle}", "/adviser")


@cache
def _document(prefix: str) -> str:
    page = Path(WEB, "index.html").read_text("utf-8")
    return page.replace('<base href="/"', f'<base href="{prefix}/"')


async def page(request: Request) -> Response:
    return HTMLResponse(_document(request.app.state.site.prefix))


async def rules(request: Request) -> Response:
    """The rules in one language, as HTML."""
    return HTMLResponse(MarkdownIt().render(rules_text(_language(request))))


async def texts(request: Request) -> Response:
    return answer(browser_texts(_language(request)))


def _language(request: Request) -> str:
    language: str = request.path_params["language"]
    if language not in LANGUAGES:
        raise HTTPException(404)
    return language


async def routes(request: Request) -> Response:
    """This API, as OpenAPI."""
    spend(request, limits.REVIEWS)
    return answer(openapi(request.app.routes, request.app.state.site.prefix))


async def messages(request: Request) -> Response:
    """The messages of a table's socket, as JSON Schema."""
    spend(request, limits.REVIEWS)
    return answer(message_schema())


ROUTES = [
    *(Route(path, page) for path in PAGES),
    Api("GET /api/rules/{language}", rules, gives="text/html"),
    Api("GET /api/openapi.json", routes, gives="application/json"),
    Api("GET /api/messages.json", messages, gives="application/json"),
    Route("/web/lang/{language}.json", texts),
    Mount("/web", StaticFiles(directory=WEB)),
]
