"""Shrinking a PostgreSQL database, and reading around damage in it. Neither is a transaction."""

from collections.abc import Iterator

from nlk.server.storage.database import Database
from nlk.server.storage.interface import Damaged
from nlk.server.storage.rows import COLUMNS, Row


def compact(database: Database, is_in_use: bool) -> None:
    """Only rewriting a table shrinks its file, but that would stop a server that runs."""
    how = "VACUUM" if is_in_use else "VACUUM FULL"
    database.execute(f"{how} {', '.join(COLUMNS)}")


def salvage(database: Database) -> Iterator[tuple[str, Row]]:
    """Page by page, and then row by row, since a long text lies in pages of its own."""
    size = "SELECT pg_relation_size(to_regclass(?)) / current_setting('block_size')::int"
    for name in (*COLUMNS, "nlk_schema"):
        [(pages,)] = _unless_damaged(database, size, name)
        in_page = f"SELECT ctid FROM {name} WHERE ctid >= ?::tid AND ctid < ?::tid"
        for page in range(pages or 0):
            for (place,) in _unless_damaged(database, in_page, f"({page},0)", f"({page + 1},0)"):
                at_place = f"SELECT * FROM {name} WHERE ctid = ?::tid"
                yield from ((name, row) for row in _unless_damaged(database, at_place, place))


def _unless_damaged(database: Database, query: str, *values: object) -> list[Row]:
    try:
        with database.explaining():
            return list(database.execute(query, *values))
    except Damaged:
        return []
