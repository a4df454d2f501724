"""Keeps a second training out of a folder while the first is running."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from nlk.rules import NlkError


@contextmanager
def sole_use_of(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and ends with the process, even a killed one."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "lock"
    path.touch()
    with closing(sqlite3.connect(path, timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise NlkError(
                    f"another nlk is training in {folder}; stop it, or train in a new folder"
                ) from None
            raise NlkError(f"cannot lock {path}: {error}") from None
        yield
