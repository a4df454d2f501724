"""Reading tables from outside the server, which may be running."""

from nlk.rules.errors import quote
from nlk.server.storage import schema
from nlk.server.storage.database import Database
from nlk.server.storage.interface import StorageError
from nlk.server.storage.rows import SHEET, read_evenings
from nlk.table import standings
from nlk.table.state import Table


def latest_tables(database: Database, limit: int) -> list[tuple[Table, int]]:
    """Without their deals, and each with the time at which it was last used."""
    query = "SELECT code, sheet, changed FROM tables ORDER BY changed DESC, code LIMIT ?"
    with database.transaction(snapshot=True):
        _require_current(database)
        found = database.execute(query, limit).fetchall()
    return [(_table(code, sheet), changed) for code, sheet, changed in found]


def find_table(database: Database, code: str) -> Table:
    with database.transaction(snapshot=True):
        _require_current(database)
        found = database.execute("SELECT sheet FROM tables WHERE code = ?", code).fetchone()
    if not found:
        raise StorageError(f"there is no table {quote(code)}; `nlk data tables` lists them")
    return _table(code, found[0])


def results_csv(database: Database, code: str, season: int | None) -> bytes:
    table = find_table(database, code)
    if (season := season or table.sheet.season) > table.sheet.season:
        raise StorageError(f"table {code} is in season {table.sheet.season}")
    with database.transaction(snapshot=True):
        stored = read_evenings(database.execute, code, season)
    return standings.to_csv(table, standings.of_season(table, stored, season), season)


def _table(code: str, sheet: str) -> Table:
    try:
        return Table(code, SHEET.validate_json(sheet))
    except ValueError:
        raise StorageError(f"table {code} is damaged") from None


def _require_current(database: Database) -> None:
    """An older server may be running on it, under which the schema must not change."""
    if database.schema_version() < schema.VERSION:
        raise StorageError(
            f"{database.name} is an older nlk's; start this one's server on it first"
        )
