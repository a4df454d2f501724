"""What is stored as JSON in a column, and the statements that write a table's results."""

from collections.abc import Callable
from typing import Any

from pydantic import TypeAdapter

from nlk.table.results import Evening, Lineup
from nlk.table.state import Sheet

Execute = Callable[..., Any]

SHEET = TypeAdapter(Sheet)
EVENING = TypeAdapter(Evening)
LINEUP = TypeAdapter(Lineup)


def sheet_json(sheet: Sheet) -> str:
    return SHEET.dump_json(sheet, by_alias=True).decode()


def insert_evening(sql: Execute, code: str, evening: Evening) -> None:
    row = code, evening.number, evening.season, EVENING.dump_json(evening).decode()
    sql("INSERT INTO evenings VALUES (?, ?, ?, ?)", *row)


def insert_lineup(sql: Execute, code: str, number: int, lineup: Lineup) -> None:
    row = code, number, lineup.evening, LINEUP.dump_json(lineup).decode()
    sql("INSERT INTO lineups VALUES (?, ?, ?, ?)", *row)


def read_evenings(sql: Execute, code: str, season: int) -> list[Evening]:
    found = sql("SELECT evening FROM evenings WHERE code = ? AND season = ?", code, season)
    return [EVENING.validate_json(text) for (text,) in found]
