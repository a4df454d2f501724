"""From a table and its changes to stored rows. Each function runs in a transaction."""

import time

from nlk.record import to_text
from nlk.server.storage.database import Database
from nlk.server.storage.interface import Conflict
from nlk.server.storage.rows import insert_evening, insert_lineup, sheet_json
from nlk.table.events import DealEnded, EveningEnded, Event, MovesUndone
from nlk.table.state import Table

_NEWER_THAN_ANY = 2**62


def insert(database: Database, table: Table) -> None:
    row = table.code, table.version, sheet_json(table.sheet), int(time.time())
    unless_taken = "INSERT INTO tables VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
    if not database.execute(unless_taken, *row).rowcount:
        raise Conflict


def update(database: Database, before: Table, after: Table, events: tuple[Event, ...]) -> None:
    sql = database.execute
    code, number, now = after.code, after.deal_number, int(time.time())
    sheet = None if after.sheet is before.sheet else sheet_json(after.sheet)
    if not sql(
        """UPDATE tables SET version = ?, changed = ?, sheet = COALESCE(?, sheet)
        WHERE code = ? AND version = ?""",
        *(after.version, now, sheet, code, before.version),
    ).rowcount:
        raise Conflict
    stored = before.step
    if number != before.deal_number:
        sql("DELETE FROM moves WHERE code = ?", code)
        stored = 0
    for event in events:
        match event:
            case MovesUndone(kept):
                sql("DELETE FROM moves WHERE code = ? AND step >= ?", code, kept)
                stored = min(stored, kept)
            case DealEnded(ended):
                row = ended.replay, code, ended.number, now, to_text(event.record)
                sql("INSERT INTO deals VALUES (?, ?, ?, ?, ?)", *row)
                insert_lineup(sql, code, ended.number, event.lineup)
            case EveningEnded(evening):
                insert_evening(sql, code, evening)
    new_steps = after.deal.view.steps[stored:] if after.deal else []
    for at, step in enumerate(new_steps, stored):
        sql("INSERT INTO moves VALUES (?, ?, ?, ?)", code, number, at, str(step.move))
    database.announce(code, after.version)


def delete(database: Database, code: str) -> None:
    replays = "SELECT replay FROM deals WHERE code = ?"
    database.execute(f"DELETE FROM reviews WHERE replay IN ({replays})", code)
    for name in ("tables", "moves", "deals", "lineups", "evenings", "recoveries"):
        database.execute(f"DELETE FROM {name} WHERE code = ?", code)
    database.announce(code, _NEWER_THAN_ANY)
