"""Copying a database, and clearing old deals out of it."""

import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from nlk.record.files import drafted, write_atomically
from nlk.server.storage.database import Database
from nlk.server.storage.interface import StorageError
from nlk.server.storage.sqlite import Sqlite

_KEPT = ("tables", "moves", "deals", "reviews")


def copy(source: Database, target: Database) -> dict[str, int]:
    """Copy one moment of the source, all or nothing, and count the rows."""
    source.migrate()
    target.migrate()
    counts = dict.fromkeys(_KEPT, 0)
    with source.transaction(snapshot=True), target.transaction(alone=True):
        if any(target.execute(f"SELECT 1 FROM {name} LIMIT 1").fetchone() for name in _KEPT):
            raise StorageError(f"{target.name} already holds tables or deals")
        for name in _KEPT:
            for row in source.rows(f"SELECT * FROM {name}"):
                target.execute(f"INSERT INTO {name} VALUES ({', '.join('?' * len(row))})", *row)
                counts[name] += 1
    return counts


def back_up(source: Database, path: Path) -> dict[str, int]:
    """The copy is a SQLite file, whatever the source. It gets its name only once it is whole."""
    if path.exists():
        raise StorageError(f"{path} exists already")
    with drafted(path) as draft, closing(Sqlite(draft, claim=False)) as target:
        return copy(source, target)


def days_ago(days: float) -> int:
    return int(time.time() - days * 86400)


def export(database: Database, folder: Path, until: int) -> int:
    """Write the record of each deal that had ended by then."""
    folder.mkdir(parents=True, exist_ok=True)
    count = 0
    with database.transaction(snapshot=True):
        old = database.rows("SELECT replay, ended, record FROM deals WHERE ended <= ?", until)
        for replay, ended, record in old:
            name = f"{datetime.fromtimestamp(ended, UTC):%Y-%m-%d-%H%M%S}-{replay}.nlk"
            write_atomically(folder / name, record.encode())
            count += 1
    return count


def prune(database: Database, until: int) -> tuple[int, int]:
    """Delete the deals that had ended, and the tables last used, by then. Counts both."""
    with database.transaction(alone=True):
        old_deals = "SELECT replay FROM deals WHERE ended <= ?"
        database.execute(f"DELETE FROM reviews WHERE replay IN ({old_deals})", until)
        deals = database.execute("DELETE FROM deals WHERE ended <= ?", until).rowcount
        tables = database.execute("DELETE FROM tables WHERE changed <= ?", until).rowcount
        database.execute(
            "DELETE FROM moves WHERE NOT EXISTS (SELECT 1 FROM tables WHERE code = moves.code)"
        )
    return deals, tables
