"""SQLite: one file, for one server process."""

import sqlite3
from pathlib import Path
from typing import Any

from nlk.record.files import write_atomically
from nlk.server.storage.database import Database
from nlk.server.storage.interface import StorageError

FILE_NAME = "tables.sqlite"


class Sqlite(Database):
    """A server ``claims`` the file. So does whatever else writes to it:

    before 3.51.3, SQLite can damage a database that two connections write and checkpoint at once.
    """

    errors = (sqlite3.Error,)

    def __init__(self, path: Path, claim: bool = True) -> None:
        super().__init__()
        self.name, self._recoveries = str(path), path.with_name("recoveries")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)  # It holds the decks of running deals.
            self._claim = _claim(path) if claim else None
            self._connection = _connect(path, timeout=5)
            self.execute("PRAGMA journal_mode = WAL")
            self.execute("PRAGMA synchronous = FULL")  # NORMAL can lose commits with the power.
        except (OSError, sqlite3.Error) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise StorageError(f"cannot keep tables in {path}: {reason}") from None

    def execute(self, sql: str, *values: object) -> Any:
        return self._connection.execute(sql, values)

    def begin(self, alone: bool = False, snapshot: bool = False) -> None:
        self.execute("BEGIN IMMEDIATE" if alone else "BEGIN")

    def recover(self) -> None:
        self._connection.rollback()

    def keep_recovery(self, code: str, text: str) -> None:
        """In a file of its own, since only the server may write to the database."""
        try:
            self._recoveries.mkdir(exist_ok=True)
            write_atomically(self._recoveries / code, text.encode())
        except OSError as error:
            raise StorageError(f"cannot write to {self._recoveries}: {error.strerror}") from None

    def recovery(self, code: str) -> str | None:
        try:
            return (self._recoveries / code).read_text("utf-8", "replace")
        except OSError:
            return None

    def disconnect(self) -> None:
        self._connection.close()
        if self._claim:
            self._claim.close()


def _connect(path: Path, timeout: float) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=timeout, isolation_level=None, check_same_thread=False)


def _claim(path: Path) -> sqlite3.Connection:
    """SQLite's own lock, on a file beside it: that works everywhere and ends with the process."""
    lock = _connect(path.with_suffix(".lock"), timeout=1)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise StorageError(
            f"another nlk is using {path.parent}; stop it, or choose another --data"
        ) from None
    return lock
