"""What the columns hold, and the statements that write a table's results."""

from collections.abc import Callable
from typing import Any

from pydantic import TypeAdapter

from nlk.table.results import Evening, Lineup
from nlk.table.state import Sheet

Execute = Callable[..., Any]
Row = tuple[Any, ...]

# The SQL tables that hold what must not be lost, with the types of their columns.
COLUMNS: dict[str, tuple[type, ...]] = {
    "tables": (str, int, str, int),
    "moves": (str, int, int, str),
    "deals": (str, str, int, int, str),
    "reviews": (str, str),
    "evenings": (str, int, int, str),
    "lineups": (str, int, int, str),
}

SHEET = TypeAdapter(Sheet)
EVENING = TypeAdapter(Evening)
LINEUP = TypeAdapter(Lineup)


def kept_in(version: int) -> list[str]:
    """The names in ``COLUMNS`` that this version of the schema has."""
    added_in = {"evenings": 2, "lineups": 2}
    return [name for name in COLUMNS if added_in.get(name, 1) <= version]


def sheet_json(sheet: Sheet) -> str:
    return SHEET.dump_json(sheet, by_alias=True).decode()


def insert_evening(sql: Execute, code: str, evening: Evening) -> None:
    row = code, evening.number, evening.season, EVENING.dump_json(evening).decode()
    sql("INSERT INTO evenings VALUES (?, ?, ?, ?)", *row)


def insert_lineup(sql: Execute, code: str, number: int, lineup: Lineup) -> None:
    row = code, number, lineup.evening, LINEUP.dump_json(lineup).decode()
    sql("INSERT INTO lineups VALUES (?, ?, ?, ?)", *row)
