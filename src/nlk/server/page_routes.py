"""The client's files. Every page is the same document, and its script reads the address."""

import mimetypes
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from nlk.languages import LANGUAGES, WEB, rules_text

# Windows takes these from its registry, where they are often wrong.
for _suffix, _kind in ((".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml")):
    mimetypes.add_type(_kind, _suffix)

PAGES = ("/", "/t/{code}", "/d/{replay}", "/learn", "/puzzles", "/puzzles/{puzzle}", "/adviser")


@cache
def _document(prefix: str) -> str:
    page = Path(WEB, "index.html").read_text("utf-8")
    return page.replace('<base href="/"', f'<base href="{prefix}/"')


async def page(request: Request) -> Response:
    return HTMLResponse(_document(request.app.state.site.prefix))


async def rules(request: Request) -> Response:
    """The rules in one language, as HTML."""
    if request.path_params["language"] not in LANGUAGES:
        raise HTTPException(404)
    return HTMLResponse(MarkdownIt().render(rules_text(request.path_params["language"])))


ROUTES = [
    *(Route(path, page) for path in PAGES),
    Route("/api/rules/{language}", rules),
    Mount("/web", StaticFiles(directory=WEB)),
]
