"""Reading tables from outside the server, which may be running."""

import logging

from nlk.rules.errors import quote
from nlk.server.storage import checking, reading, schema
from nlk.server.storage.database import Database
from nlk.server.storage.interface import StorageError
from nlk.table import standings
from nlk.table.season_csv import to_csv
from nlk.table.state import Table

log = logging.getLogger(__name__)


def latest_tables(database: Database, limit: int) -> list[tuple[Table, int]]:
    """Without their deals, and each with the time at which it was last used.

    A damaged one is left out with a warning, so that it does not hide the others.
    """
    query = "SELECT * FROM tables ORDER BY changed DESC, code LIMIT ?"
    with database.transaction(snapshot=True):
        _require_current(database)
        found = database.execute(query, limit).fetchall()
    tables = []
    for row in found:
        if damage := checking.damage_in("tables", row):
            log.warning("%s", damage)
        else:
            code, version, sheet, changed = row
            tables.append((reading.read_sheet(code, version, sheet), changed))
    return tables


def find_table(database: Database, code: str) -> Table:
    with database.transaction(snapshot=True):
        _require_current(database)
        found = database.execute(
            "SELECT version, sheet FROM tables WHERE code = ?", code
        ).fetchone()
    if not found:
        raise StorageError(f"there is no table {quote(code)}; `nlk data tables` lists them")
    return reading.read_sheet(code, *found)


def results_csv(database: Database, code: str, season: int | None) -> bytes:
    table = find_table(database, code)
    if (season := season or table.sheet.season) > table.sheet.season:
        raise StorageError(f"table {code} is in season {table.sheet.season}")
    with database.transaction(snapshot=True):
        found = database.rows(reading.EVENINGS_OF_SEASON, code, season)
        stored = [reading.read_evening(*row) for row in found]
    return to_csv(table, standings.of_season(table, stored, season), season)


def _require_current(database: Database) -> None:
    """An older server may be running on it, under which the schema must not change."""
    if database.schema_version() < schema.VERSION:
        raise StorageError(
            f"{database.name} is an older nlk's; start this one's server on it first"
        )
