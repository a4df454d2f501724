"""A second home for a browser's keys, in cookies that only the server can set and read.

Safari deletes all that scripts have stored after seven days of use without a visit, but leaves
HttpOnly cookies (webkit.org/tracking-prevention). They go to this one route and open nothing by
themselves, so a request that another site forges can do no more than one without them.
"""

import re
from typing import NamedTuple

from pydantic import TypeAdapter
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute

from nlk.api.problems import RequestRefusal
from nlk.compat import TypedDict
from nlk.server.http.bodies import read_json
from nlk.server.http.responses import json_response
from nlk.server.http.schemas import Api
from nlk.server.validation import Body, Secret, ShortText
from nlk.table.codes import parse_code
from nlk.table.refusals import Refused

_PATH = "/api/keys"
_SECONDS = 400 * 86400  # Chrome allows no more. Each visit to a table renews its cookie.
_TABLES_KEPT = 30
# One cookie a table, so that two tabs do not overwrite each other. Its value is "order.key".
_COOKIE = re.compile(r"nlk-([A-Z0-9]{6})=([0-9]{1,15})\.([0-9A-Za-z_-]{22,64})")


class TableKey(Body):
    code: ShortText
    key: Secret


class ChangeKeys(Body):
    """A key to ``keep``, or the code of a table to ``forget``. With neither, nothing changes."""

    keep: TableKey | None = None
    forget: ShortText | None = None


class KeptKey(TypedDict):
    code: str
    key: str


class KeptKeys(TypedDict):
    """This browser's keys, the latest first."""

    keys: list[KeptKey]


class _Kept(NamedTuple):
    order: int
    key: str


_CHANGE_KEYS = TypeAdapter(ChangeKeys)


class KeyRoutes:
    def __init__(self, prefix: str) -> None:
        self._path = prefix + _PATH

    def routes(self) -> list[BaseRoute]:
        # Even to read them is a POST: that always names its origin, which the gate checks.
        return [Api(f"POST {_PATH}", self.keys, takes=ChangeKeys, gives=KeptKeys)]

    async def keys(self, request: Request) -> Response:
        """Keep or forget a table's key in this browser's cookies, and list those that are kept."""
        change, before = await read_json(request, _CHANGE_KEYS), _from_cookies(request)
        kept = {
            code: one for code, one in before.items() if code != parse_code(change.forget or "")
        }
        if change.keep:
            if not (code := parse_code(change.keep.code)):
                raise Refused(RequestRefusal.NO_TABLE)
            latest = max((one.order for one in before.values()), default=0)
            kept[code] = _Kept(latest + 1, change.keep.key)
        codes = sorted(kept, key=lambda code: kept[code].order, reverse=True)[:_TABLES_KEPT]
        response = json_response(KeptKeys(keys=[KeptKey(code=c, key=kept[c].key) for c in codes]))
        response.headers["Cache-Control"] = "no-store"
        for code in {*before, *codes}:
            if (now := kept[code] if code in codes else None) != before.get(code):
                self._set_cookie(request, response, code, now)
        return response

    def _set_cookie(
        self, request: Request, response: Response, code: str, kept: _Kept | None
    ) -> None:
        response.set_cookie(
            f"nlk-{code}",
            f"{kept.order}.{kept.key}" if kept else "",
            max_age=_SECONDS if kept else 0,
            path=self._path,
            secure=request.scope["scheme"] == "https",  # Plain http refuses a Secure cookie.
            httponly=True,
            samesite="strict",
        )


def _from_cookies(request: Request) -> dict[str, _Kept]:
    found = (_COOKIE.fullmatch(f"{name}={value}") for name, value in request.cookies.items())
    return {match[1]: _Kept(int(match[2]), match[3]) for match in found if match}
