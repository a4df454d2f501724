"""SQLite: one file, for one server process."""

import math
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from nlk.record.files import write_atomically
from nlk.rules.errors import printable
from nlk.server.storage import sqlite_pages
from nlk.server.storage.database import Database, first_line
from nlk.server.storage.interface import Damaged, LocalFault, StorageError
from nlk.server.storage.rows import Row
from nlk.server.storage.sqlite_opening import (
    Access,
    claim,
    connect,
    create,
    emptiness,
    primary_code,
)

FILE_NAME = "tables.sqlite"

_LULL_SECONDS = 5.0
# SQLite reports these as plain errors, but our own SQL cannot cause them.
_SIGNS_OF_DAMAGE = ("no such table", "no such column", "already exists", "unsupported file format")


class Sqlite(Database):
    """``name`` is what messages call the file, if not by its path."""

    errors = (sqlite3.Error, UnicodeDecodeError)  # The latter when a message quotes damaged bytes.

    def __init__(self, path: Path, access: Access = Access.CLAIM, name: str = "") -> None:
        self.name, self._recoveries = name or str(path), path.with_name("recoveries")
        self._path, self._only_reads, self._fault = path, access is Access.READ, ""
        self._changes, self._checkpoint_due = 0, math.inf
        with ExitStack() as opened:
            try:
                if access is Access.CLAIM:
                    opened.enter_context(closing(claim(path)))
                    if not path.exists():
                        create(path)
                    if why := emptiness(path):
                        raise self.damage(why)
                self._connection = opened.enter_context(closing(connect(path, access)))
            except (OSError, *self.errors) as error:
                if _is_damage(error):
                    raise self.damage(sqlite_pages.header_fault(path) or _words(error)) from None
                verb = "read" if access is Access.READ else "keep"
                reason = error.strerror if isinstance(error, OSError) else error
                raise StorageError(f"cannot {verb} tables in {self.name}: {reason}") from None
            self._opened = opened.pop_all()

    def execute(self, sql: str, *values: object) -> Any:
        return self._connection.execute(sql, values)

    def begin(self, alone: bool = False, snapshot: bool = False) -> None:
        # A transaction that reads first and then finds the file busy fails without waiting.
        self.execute("BEGIN" if snapshot or self._only_reads else "BEGIN IMMEDIATE")

    def commit(self) -> None:
        """In a lull, which the server's heartbeat finds, the file catches up with its log."""
        self.execute("COMMIT")
        if self._connection.total_changes != self._changes:
            self._changes = self._connection.total_changes
            self._checkpoint_due = time.monotonic() + _LULL_SECONDS
        elif time.monotonic() >= self._checkpoint_due:
            self._checkpoint_due = math.inf
            with suppress(*self.errors):  # All is safe in the log.
                self.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def recover(self) -> None:
        self._connection.rollback()

    def close(self) -> None:
        self._opened.close()

    def explain(self, error: Exception) -> StorageError:
        if _is_damage(error):
            return self.damaged_page() or self.damage(_words(error))
        is_general = isinstance(error, sqlite3.OperationalError)
        return (StorageError if is_general else LocalFault)(f"{self.name}: {first_line(error)}")

    def table_names(self) -> set[str]:
        if self._only_reads and (why := emptiness(self._path)):
            raise self.damage(why)
        return {name for (name,) in self.execute("SELECT name FROM sqlite_master")}

    def probe(self) -> None:
        for name in ("tables", "moves"):
            self.execute(f"SELECT MAX(rowid) FROM {name}").fetchall()  # Where new rows go.
            self.execute(f"SELECT 1 FROM {name} WHERE code = ''").fetchall()  # The index.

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

    def compact(self) -> None:
        with self.explaining():
            self.execute("VACUUM")
            self.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def damaged_page(self) -> Damaged | None:
        self._fault = self._fault or self._find_fault()  # It reads the whole file, so only once.
        return self.damage(self._fault) if self._fault else None

    def salvage(self) -> Iterator[tuple[str, Row]]:
        with suppress(*self.errors):
            # Later queries then read what is left of a file that was cut short.
            self.execute("PRAGMA writable_schema = ON")
        return sqlite_pages.rows(self._path)

    def _find_fault(self) -> str:
        try:
            [verdict] = self.execute("PRAGMA quick_check(1)").fetchone()
        except self.errors as error:
            return (self._header_fault() or _words(error)) if _is_damage(error) else ""
        fault = printable(str(verdict).splitlines()[-1])
        if page := re.search(r"page (\d+)", fault, re.I):
            return f"page {page[1]} cannot be read ({fault.rpartition(': ')[2]})"
        return "" if verdict == "ok" else fault

    def _header_fault(self) -> str:
        # Closing a file drops this process's locks on it, which a writer cannot afford.
        return sqlite_pages.header_fault(self._path) if self._only_reads else ""


def _is_damage(error: Exception) -> bool:
    return (
        isinstance(error, UnicodeDecodeError)
        or primary_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or any(sign in str(error) for sign in _SIGNS_OF_DAMAGE)
    )


def _words(error: Exception) -> str:
    is_garbled = isinstance(error, UnicodeDecodeError)
    return "its schema cannot be read" if is_garbled else printable(first_line(error))
