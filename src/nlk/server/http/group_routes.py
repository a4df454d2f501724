"""The routes of a table's people and results. Each is a POST, to keep the key out of addresses."""

import re
from dataclasses import replace
from typing import TypeVar

from pydantic import TypeAdapter
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute

from nlk.server import limits
from nlk.server.http.bodies import read_json
from nlk.server.http.group_shapes import (
    AskFile,
    AskMine,
    AskResults,
    EveningDeals,
    Mine,
    Moved,
    NewKey,
    OwnDeal,
    Results,
    Viewer,
)
from nlk.server.http.rate_limits import RateLimits
from nlk.server.http.responses import json_response
from nlk.server.http.schemas import Api
from nlk.server.live.rooms import Rooms, check_found
from nlk.server.storage import Storage
from nlk.server.storage.interface import KeptDeal
from nlk.table import door, evenings, identity, standings
from nlk.table.codes import hash_key, parse_code
from nlk.table.messages import Known
from nlk.table.people import Member
from nlk.table.refusals import Refused, TableRefusal
from nlk.table.results import Evening
from nlk.table.season_csv import to_csv
from nlk.table.state import PastDeal, Table

_DEALS_AT_ONCE = 500


V = TypeVar("V", bound=Viewer)

_VIEWER, _ASK_MINE = TypeAdapter(Viewer), TypeAdapter(AskMine)
_ASK_RESULTS, _NEW_KEY = TypeAdapter(AskResults), TypeAdapter(NewKey)
_ASK_FILE = TypeAdapter(AskFile)


class GroupRoutes:
    def __init__(self, rooms: Rooms, storage: Storage, rates: RateLimits) -> None:
        self._rooms, self._storage, self._rates = rooms, storage, rates

    def routes(self) -> list[BaseRoute]:
        post = "POST /api/tables/{code}"
        return [
            Api(f"{post}/mine", self.mine, takes=AskMine, gives=Mine),
            Api(f"{post}/key", self.change_key, takes=NewKey, gives=Moved),
            Api(f"{post}/results", self.results, takes=AskResults, gives=Results),
            Api(f"{post}/results.csv", self.results_as_csv, takes=AskFile, gives="text/csv"),
            Api(f"{post}/evenings/{{number}}", self.evening, takes=Viewer, gives=EveningDeals),
        ]

    async def mine(self, request: Request) -> Response:
        """Whose a key is at this table, and all their finished deals, under any earlier key too."""
        asked, table = await self._look(request, _ASK_MINE)
        person = table.person_with_key(asked.hashed)
        kept = (
            await self._storage.deals_after(table.code, asked.after, _DEALS_AT_ONCE)
            if person
            else []
        )
        # A recovery link's key is named, so that a browser can ask before it gives up its own.
        you = person or await self._recoverable(table, asked.hashed)
        mine = Mine(
            name=table.sheet.name if you or door.may_watch(table, asked.hashed) else "",
            you=Known(id=you.id, name=you.name) if you else None,
            playing=table.is_playing(table.member_with_key(asked.hashed)),
            deals=[own for deal in kept if person and (own := _own_deal(deal, person))],
            next=kept[-1].number if len(kept) == _DEALS_AT_ONCE else None,
        )
        return json_response(mine)

    async def change_key(self, request: Request) -> Response:
        """Move your seat to a new key. Every device that has the old one is signed out."""
        asked = await read_json(request, _NEW_KEY)
        misses = self._rates.bucket(request, limits.MISSES)
        room = await self._rooms.find_for(asked.hashed, request.path_params["code"], misses)
        self._spend(request, room.table, asked.hashed)
        new_key = hash_key(asked.new_key)
        await room.catch_up(asked.hashed)
        await room.change(lambda table: identity.change_key(table, asked.hashed, new_key))
        return json_response(Moved(code=room.table.code))

    async def results(self, request: Request) -> Response:
        """A season's standings and evenings, for anyone who may watch."""
        asked, table = await self._look(request, _ASK_RESULTS)
        season, played = await self._season(asked, table)
        results = Results(
            name=table.sheet.name,
            season=season,
            seasons=table.sheet.season,
            standings=standings.standings(table, played),
            evenings=[standings.evening_info(table, evening) for evening in reversed(played)],
        )
        return json_response(results)

    async def results_as_csv(self, request: Request) -> Response:
        """The same for a spreadsheet."""
        asked, table = await self._look(request, _ASK_FILE)
        season, played = await self._season(asked, table)
        headers = {"Content-Disposition": f'attachment; filename="nlk-season-{season}.csv"'}
        data = to_csv(table, played, season, asked.language)
        return Response(data, 200, headers, "text/csv")

    async def evening(self, request: Request) -> Response:
        """The deals of an evening, for anyone who may watch."""
        asked, table = await self._look(request, _VIEWER)
        door.admit(table, asked.hashed)
        if not re.fullmatch("[0-9]{1,9}", number := request.path_params["number"]):
            raise Refused(TableRefusal.BAD_MESSAGE, reason="an evening is given by its number")
        kept = await self._storage.deals_of_evening(table.code, int(number))
        return json_response(EveningDeals(deals=[_past_deal(table, deal) for deal in kept]))

    async def _recoverable(self, table: Table, key: str) -> Member | None:
        is_spent = any(key in person.old_keys for person in table.people)
        return None if is_spent else table.person(await self._storage.recovery(table.code, key))

    async def _season(self, asked: AskResults, table: Table) -> tuple[int, list[Evening]]:
        door.admit(table, asked.hashed)
        season = asked.season or table.sheet.season
        stored = await self._storage.evenings(table.code, season)
        return season, standings.of_season(evenings.lapse(table), stored, season)

    async def _look(self, request: Request, shape: TypeAdapter[V]) -> tuple[V, Table]:
        """The table as it is stored."""
        asked, misses = await read_json(request, shape), self._rates.bucket(request, limits.MISSES)
        code = parse_code(request.path_params["code"])
        table = check_found(await self._storage.load(code) if code else None, asked.hashed, misses)
        self._spend(request, table, asked.hashed)
        return asked, table

    def _spend(self, request: Request, table: Table, key: str) -> None:
        rate = limits.MEMBERS_LOOKUPS if table.member_with_key(key) else limits.LOOKUPS
        self._rates.spend(request, rate)


def _own_deal(deal: KeptDeal, person: Member) -> OwnDeal | None:
    """If both of two merged rows had a seat, the newer one's is where the person sat."""
    players = deal.lineup.players
    seat = next((players.index(one) for one in reversed(person.ids) if one in players), None)
    if seat is None:
        return None
    return OwnDeal(replay=deal.replay, number=deal.number, ended=deal.ended, seat=seat)


def _past_deal(table: Table, deal: KeptDeal) -> PastDeal:
    lineup = deal.lineup
    past = PastDeal(deal.number, deal.replay, None, lineup.undos, lineup.evening)
    if lineup.loser is None:
        return past
    if person := table.person(lineup.players[lineup.loser]):
        return replace(past, loser=person.name, loser_id=person.id)
    return replace(past, loser=lineup.names[lineup.loser])
