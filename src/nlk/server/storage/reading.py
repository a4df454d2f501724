"""From stored rows to tables, results and records. Whatever cannot be read is named."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from nlk.record import RecordError, parse_record
from nlk.rules.errors import quote
from nlk.server.storage.interface import Damaged
from nlk.server.storage.rows import EVENING, LINEUP, SHEET, Row
from nlk.table import dealing
from nlk.table.results import Evening, Lineup
from nlk.table.state import Table

T = TypeVar("T")

EVENINGS_OF_SEASON = "SELECT code, number, evening FROM evenings WHERE code = ? AND season = ?"

_WHAT = {
    "tables": "table {}",
    "moves": "the latest deal of table {}",
    "deals": "deal {}",
    "reviews": "the review of deal {}",
    "evenings": "evening {1} of table {0}",
    "lineups": "deal {1} of table {0}",
}


class DamagedRow(Damaged):
    """Damage in the SQL table ``name``. The ``key`` starts with a table's code or a replay's id."""

    def __init__(self, name: str, key: Row, why: str) -> None:
        self.name, self.key = name, key
        secret, *rest = map(_printable, key)
        what = _WHAT[name]
        super().__init__(f"{what.format(secret, *rest)} is damaged: {why}")
        # A whole code or id would let in whoever reads the log.
        self.for_log = f"{what.format(secret[: len(secret) // 3] + '…', *rest)} is damaged: {why}"


def read_sheet(code: str, version: object, text: Any) -> Table:
    """A table without its deal."""
    if not isinstance(version, int) or version < 0:
        raise DamagedRow("tables", (code,), "its version is not a number")
    return Table(code, _validated(SHEET, text, "tables", (code,), "sheet"), version=version)


def read_moves(table: Table, moves: Sequence[Row]) -> Table:
    """Bring the table's deal up to date by rows of a step, a deal's number and a move."""

    def damaged(why: str) -> DamagedRow:
        return DamagedRow("moves", (table.code,), why)

    for expected, (step, number, _) in enumerate(moves, table.step):
        if (step, number) != (expected, table.deal_number):
            raise damaged(f"move {expected + 1} is missing")
    try:
        table = dealing.restore(table, [move for _, _, move in moves])
    except (ValueError, LookupError, TypeError, AttributeError, AssertionError):
        raise damaged("its moves cannot be played from its deck") from None
    is_counted = any(past.number == table.deal_number for past in table.sheet.past[-1:])
    if is_counted and table.live_round:
        raise damaged("its last moves are missing")
    return table


def read_evening(code: str, number: int, text: Any) -> Evening:
    return _validated(EVENING, text, "evenings", (code, number), "result")


def read_lineup(code: str, number: int, text: Any) -> Lineup:
    return _validated(LINEUP, text, "lineups", (code, number), "lineup")


def check_record(replay: str, number: int, text: object, thorough: bool = True) -> None:
    """Being ``thorough`` plays every move, which takes some milliseconds.

    Only an upload, whose ``number`` is 0, may be of a deal that has not ended.
    """
    if not isinstance(text, str) or "\0" in text or not text.startswith("NLK record"):
        raise DamagedRow("deals", (replay,), "its record is not a record's text")
    if not thorough:
        return
    try:
        deals = parse_record(text).match.deals
    except RecordError as error:
        # Not the error's own words, which may quote a player's name.
        where = f" at line {error.line}" if error.line else ""
        raise DamagedRow("deals", (replay,), f"its record cannot be read{where}") from None
    if len(deals) != 1 or (number and not deals[0].result):
        raise DamagedRow("deals", (replay,), "its record breaks off")


def check_review(replay: str, text: object) -> None:
    try:
        review = from_json(text) if isinstance(text, str) else None
    except ValueError:
        review = None
    if not isinstance(review, dict) or "version" not in review:
        raise DamagedRow("reviews", (replay,), "it is not a review's JSON")


def _validated(shape: TypeAdapter[T], text: Any, name: str, key: Row, noun: str) -> T:
    try:
        return shape.validate_json(text)
    except ValidationError as error:
        field = ".".join(map(_printable, error.errors()[0]["loc"]))
        why = f"has a bad field, {field}" if field else "is not the JSON that was stored"
        raise DamagedRow(name, key, f"its {noun} {why}") from None


def _printable(value: object) -> str:
    return str(value) if re.fullmatch(r"[\w-]{1,40}", str(value), re.A) else quote(value)
