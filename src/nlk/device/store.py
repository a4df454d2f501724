"""What a device keeps, as rows of JSON: its tables, and its deals' records and reviews.

Every row has an ``id`` and the ``format`` that it is written in. ``web/device/database.js`` puts
the rows into IndexedDB, where a finished deal becomes part of the player's history.
"""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Literal, Protocol

from nlk.api.summaries import facts_of
from nlk.device import plain
from nlk.device.names import DEAL_PREFIX
from nlk.device.refusals import DeviceRefusal
from nlk.record import Record, parse_record, to_text
from nlk.record.fields import Field
from nlk.table import dealing
from nlk.table.events import DealEnded
from nlk.table.refusals import Refused
from nlk.table.state import Sheet, Table

FORMAT_VERSION = 1

Shelf = Literal["tables", "records", "reviews"]


class Database(Protocol):
    """Does one operation in one transaction, and answers when that is complete.

    The request is the JSON of ``[operation, *arguments]``, and the answer that of ``{"value": …}``
    or ``{"failure": CODE}``. The operations are:

    - ``get(shelf, id)`` gives a row or null.
    - ``put(shelf, row)`` stores one.
    - ``swapTable(row, version, deals)`` stores a table and keeps its newly finished deals, and
      gives true, if the stored table has this version or, for null, does not exist.
    - ``deleteTable(id)`` deletes a table. Its deals stay.
    """

    async def __call__(self, request: str, /) -> str: ...


class Store:
    """Reads and writes the rows. Any call may raise ``Refused``, for a full or blocked store."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def table(self, code: str) -> Table | None:
        if not (row := await self._row("tables", code)):
            return None
        with _reading():
            sheet, version = plain.load(Sheet, row["sheet"]), row["version"].of(int)
            table = Table(code, sheet, version=version)
            if not table.member(sheet.host):
                raise Refused(DeviceRefusal.DAMAGED)
            return dealing.restore(table, row["moves"].of(str).split())

    async def save(self, before: Table | None, after: Table) -> Table | None:
        """The table as it is stored, or ``None`` if another tab has changed it since ``before``."""
        saved = replace(after, version=before.version + 1 if before else 0, events=())
        moves = " ".join(str(step.move) for step in after.deal.view.steps) if after.deal else ""
        row = _new_row(saved.code, version=saved.version, sheet=saved.sheet, moves=moves)
        # By these the front page clears away old tables, without reading sheets.
        row |= {"date": _now(), "is_live": bool(after.live_round)}
        row |= {"people": len(after.sheet.members)}
        deals = [_kept_deal(after, event) for event in after.events if isinstance(event, DealEnded)]
        is_saved = await self._do("swapTable", row, before.version if before else None, deals)
        return saved if is_saved else None

    async def delete(self, code: str) -> None:
        await self._do("deleteTable", code)

    async def record(self, replay: str) -> Record:
        """A deal that was played on a server is kept under its name there, with no prefix."""
        on_server = replay.removeprefix(DEAL_PREFIX)
        if not (row := await self._row("records", replay) or await self._row("records", on_server)):
            raise Refused(DeviceRefusal.NO_DEAL_HERE)
        with _reading():
            return parse_record(row["record"].of(str))

    async def keep_record(self, replay: str, record: Record) -> None:
        """Keep a deal that belongs to no table. This mends its row, if that was damaged."""
        await self._do("put", "records", _new_row(replay, record=to_text(record)))

    async def review(self, replay: str) -> dict[str, Any] | None:
        """A review can be made again, so one that cannot be read is as good as none."""
        try:
            row = await self._row("reviews", replay)
            return row["review"].of(dict) if row else None
        except ValueError:
            return None

    async def keep_review(self, replay: str, review: object) -> None:
        await self._do("put", "reviews", _new_row(replay, review=review))

    async def _row(self, shelf: Shelf, name: str) -> Field | None:
        if (found := await self._do("get", shelf, name)) is None:
            return None
        with _reading():
            version = Field(found)["format"].of(int)
        if version > FORMAT_VERSION:
            raise Refused(DeviceRefusal.TOO_NEW)
        return Field(found)

    async def _do(self, *request: object) -> Any:
        answer = json.loads(await self._database(plain.dumps(request)))
        if "failure" in answer:
            raise Refused(DeviceRefusal(answer["failure"]))
        return answer.get("value")


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, AssertionError) as error:
        raise Refused(DeviceRefusal.DAMAGED) from error


def _now() -> int:
    """In milliseconds since 1970, as in JavaScript."""
    return round(time.time() * 1000)


def _new_row(name: str, **fields: object) -> dict[str, object]:
    return {"id": name, "format": FORMAT_VERSION, **fields}


def _kept_deal(table: Table, ended: DealEnded) -> dict[str, object]:
    """A ``KeptDeal`` of ``web/history/history.d.ts``."""
    place = {"table": table.code, "table_name": table.sheet.name}
    facts = facts_of(ended.record, ended.round.lone_seat)
    return {"id": ended.round.replay, "ended": _now(), **place, **facts}
