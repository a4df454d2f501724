"""Open the database that the user named."""

from pathlib import Path

from nlk.extras import require
from nlk.server.storage.database import Database
from nlk.server.storage.interface import StorageError
from nlk.server.storage.sqlite import FILE_NAME, Sqlite
from nlk.server.storage.sqlite_opening import Access


def open_database(place: str | Path, claim: bool = True, create: bool = True) -> Database:
    """``place`` is a PostgreSQL URL, or else a data folder.

    Only one process at a time can ``claim`` a folder. Any other can only read it.
    """
    if isinstance(place, Path):
        if not create and _lacks_tables(place):
            raise StorageError(f"there are no tables in {place}")
        return Sqlite(place / FILE_NAME, Access.CLAIM if claim else Access.READ)
    if not place.startswith(("postgresql://", "postgres://")):
        raise StorageError("a database's address starts with postgresql://")
    require("postgres", "psycopg")
    from nlk.server.storage.postgres import Postgres

    return Postgres(place)


def _lacks_tables(folder: Path) -> bool:
    try:
        return not (folder / FILE_NAME).is_file()
    except OSError:  # It may not be looked into, as opening it will say.
        return False
