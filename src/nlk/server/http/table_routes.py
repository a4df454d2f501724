"""The routes of tables."""

import asyncio

import segno
from pydantic import TypeAdapter
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, WebSocketRoute
from starlette.websockets import WebSocket

from nlk.addresses import is_loopback
from nlk.api.deals import start_of_play_on
from nlk.api.problems import RequestRefusal
from nlk.compat import TypedDict
from nlk.record import parse_record
from nlk.server import limits
from nlk.server.http.bodies import read_json
from nlk.server.http.deal_routes import find_record
from nlk.server.http.group_routes import GroupRoutes
from nlk.server.http.key_routes import KeyRoutes
from nlk.server.http.rate_limits import RateLimits
from nlk.server.http.responses import json_response
from nlk.server.http.schemas import Api
from nlk.server.http.site import Reach, Site
from nlk.server.live.coach_queue import CoachQueue
from nlk.server.live.connection import Connection
from nlk.server.live.process import Process
from nlk.server.live.rooms import Rooms
from nlk.server.storage import Storage
from nlk.server.validation import Body, Count, Secret, ShortText
from nlk.table import dealing, names
from nlk.table.codes import hash_key, parse_code
from nlk.table.refusals import Refused
from nlk.table.settings import Settings


class PlayOn(Body):
    """The position of the deal at ``replay`` after ``step`` moves, and the ``seat`` to play."""

    replay: ShortText
    step: Count
    seat: Count


class NewTable(Body):
    """Its maker sits down as the host. With ``start``, the first deal is shuffled at once."""

    key: Secret
    name: ShortText
    settings: Settings = Settings()
    start: bool = False
    play_on: PlayOn | None = None
    table_name: ShortText = ""


class Created(TypedDict):
    code: str


class Invitation(TypedDict):
    """``qr`` has a row of 0 and 1 for each of the QR code's. A ``local`` link reaches no friend."""

    link: str
    qr: list[str]
    local: bool
    reach: Reach


_NEW_TABLE = TypeAdapter(NewTable)


class TableRoutes:
    def __init__(
        self,
        rooms: Rooms,
        storage: Storage,
        process: Process,
        coach: CoachQueue,
        site: Site,
        rates: RateLimits,
    ) -> None:
        self._rooms, self._storage, self._process, self._coach = rooms, storage, process, coach
        self._site, self._rates = site, rates

    def routes(self) -> list[BaseRoute]:
        return [
            Api("POST /api/tables", self.create, takes=NewTable, gives={201: Created}),
            Api("GET /api/tables/{code}/invitation", self.invitation, gives=Invitation),
            WebSocketRoute("/api/tables/{code}/socket", self.socket),
            *GroupRoutes(self._rooms, self._storage, self._rates).routes(),
            *KeyRoutes(self._site.prefix).routes(),
        ]

    async def create(self, request: Request) -> Response:
        """Make a table."""
        wanted = await read_json(request, _NEW_TABLE)
        self._rates.spend(request, limits.NEW_TABLES)
        self._rooms.require_space()
        start = await self._seat_in_position(wanted.play_on) if wanted.play_on else wanted.start
        table = dealing.open_table(wanted.settings, {hash_key(wanted.key): wanted.name}, start)
        table = table.with_sheet(name=names.for_table(wanted.table_name))
        return json_response(Created(code=await self._rooms.add(table)), 201)

    async def invitation(self, request: Request) -> Response:
        """The link and QR code for a table's code. It does not say whether the table exists."""
        self._rates.spend(request, limits.LOOKUPS)
        if not (code := parse_code(request.path_params["code"])):
            raise Refused(RequestRefusal.NO_TABLE)
        scheme, host = request.scope["scheme"], request.headers["host"].lower()
        address = self._site.address_for_friends(scheme, host)
        link, is_local = f"{address}/t/{code}", is_loopback(address.split("/")[2])
        rows = ["".join(map(str, row)) for row in segno.make_qr(link, mask=2).matrix]
        reach = self._site.reach(host)
        return json_response(Invitation(link=link, qr=rows, local=is_local, reach=reach))

    async def socket(self, client: WebSocket) -> None:
        misses = self._rates.bucket(client, limits.MISSES)
        connection = Connection(client, self._rooms, self._coach, misses)
        await connection.serve(client.path_params["code"], self._process)

    async def _seat_in_position(self, start: PlayOn) -> dealing.Start:
        text = await find_record(self._storage, start.replay)
        record = await asyncio.to_thread(parse_record, text)
        return await asyncio.to_thread(start_of_play_on, record, start.step, start.seat)
