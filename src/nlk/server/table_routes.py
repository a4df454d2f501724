"""The routes of tables."""

import segno
from pydantic import TypeAdapter
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

from nlk.compat import TypedDict
from nlk.server import limits
from nlk.server.answers import allowance, answer, hall_of, json_body, spend
from nlk.server.api import Api
from nlk.server.connection import Connection
from nlk.server.hall import parse_code
from nlk.server.messages import NewTable
from nlk.server.site import Site, is_loopback

_NEW_TABLE = TypeAdapter(NewTable)


class Created(TypedDict):
    code: str


class Invitation(TypedDict):
    """``qr`` has a row of 0 and 1 for each of the QR code's. A ``local`` link reaches no friend."""

    link: str
    qr: list[str]
    local: bool


async def create(request: Request) -> Response:
    """Make a table."""
    wanted = await json_body(request, _NEW_TABLE)
    spend(request, limits.NEW_TABLES)
    return answer(Created(code=await hall_of(request).create(wanted)), 201)


async def invitation(request: Request) -> Response:
    """The link and QR code for a table's code. It does not say whether the table exists."""
    spend(request, limits.LOOKUPS)
    site: Site = request.app.state.site
    address = site.address_for_friends(request.scope["scheme"], request.headers["host"].lower())
    link = f"{address}/t/{parse_code(request.path_params['code'])}"
    rows = ["".join(map(str, row)) for row in segno.make_qr(link, mask=2).matrix]
    return answer(Invitation(link=link, qr=rows, local=is_loopback(address.split("/")[2])))


async def socket(client: WebSocket) -> None:
    connection = Connection(client, hall_of(client), allowance(client, limits.MISSES))
    await connection.serve(client.path_params["code"])


ROUTES = [
    Api("POST /api/tables", create, takes=NewTable, gives={201: Created}),
    Api("GET /api/tables/{code}/invitation", invitation, gives=Invitation),
    WebSocketRoute("/api/tables/{code}/socket", socket),
]
