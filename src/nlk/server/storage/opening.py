"""Open the database that the user named."""

from pathlib import Path

from nlk.extras import require
from nlk.server.storage.database import Database
from nlk.server.storage.interface import StorageError
from nlk.server.storage.sqlite import FILE_NAME, Sqlite


def open_database(place: str | Path, claim: bool = True, create: bool = True) -> Database:
    """``place`` is a PostgreSQL URL, or else a data folder."""
    if isinstance(place, Path):
        if not create and not (place / FILE_NAME).is_file():
            raise StorageError(f"there are no tables in {place}")
        return Sqlite(place / FILE_NAME, claim)
    if not place.startswith(("postgresql://", "postgres://")):
        raise StorageError("a database's address starts with postgresql://")
    require("postgres", "psycopg")
    from nlk.server.storage.postgres import Postgres

    return Postgres(place)
