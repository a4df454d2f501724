"""Connecting to a SQLite file, in the way that each of its users needs."""

import errno
import os
import sqlite3
from contextlib import closing, suppress
from enum import Enum, auto
from pathlib import Path

from nlk.record.files import drafted
from nlk.server.storage.interface import StorageError
from nlk.server.storage.sqlite_pages import decode, log_of

# Copying the log into the database holds up every move. A long log makes that rare, and hardly
# slower, since moves rewrite the same few pages. This is about 32 MB.
_LOG_PAGES = 8000
PRIVATE = 0o600  # A database holds the decks of running deals.


class Access(Enum):
    # For a server, and whatever else writes to its file: before 3.51.3, SQLite can damage a
    # database that two connections write and checkpoint at once.
    CLAIM = auto()
    READ = auto()  # Beside a running server, or on a disk that cannot be written.
    DRAFT = auto()  # A new file, which is thrown away unless it is finished.


_PRAGMAS = {
    Access.CLAIM: (
        "journal_mode = WAL",
        "synchronous = FULL",  # NORMAL can lose commits with the power.
        "fullfsync = ON",  # Else macOS leaves a commit in the drive's cache.
        f"wal_autocheckpoint = {_LOG_PAGES}",
    ),
    Access.READ: ("query_only = ON",),
    Access.DRAFT: ("journal_mode = MEMORY", "fullfsync = ON"),  # It leaves no second file.
}


def connect(path: Path, access: Access) -> sqlite3.Connection:
    connection = _reader(path) if access is Access.READ else _open(path)
    try:
        for pragma in _PRAGMAS[access]:
            connection.execute(f"PRAGMA {pragma}")
    except BaseException:
        connection.close()
        raise
    return connection


def claim(path: Path) -> sqlite3.Connection:
    """SQLite's own lock, on a file beside it: that works everywhere and ends with the process."""
    make_folder(path.parent)
    for needed in (path.parent, path, path.with_suffix(".lock")):
        # SQLite would say only that it is unable to open a file.
        if needed.exists() and not os.access(needed, os.W_OK):
            raise StorageError(f"cannot keep tables in {path}: {needed} is read-only for this user")
    lock = _open(path.with_suffix(".lock"), timeout=1)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if primary_code(error) == sqlite3.SQLITE_BUSY:
            why = f"another nlk is using {path.parent}; stop it, or choose another --data"
        else:
            why = f"cannot keep tables in {path}: {path.with_suffix('.lock').name}: {error}"
        raise StorageError(why) from None
    return lock


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError:  # Its own words would suggest that all is well.
        raise NotADirectoryError(errno.ENOTDIR, os.strerror(errno.ENOTDIR)) from None


def create(path: Path) -> None:
    """The file has its header before it has its name, so an empty one is always damage."""
    for ending in ("-wal", "-journal"):  # A deleted database's, which must not get into this one.
        Path(f"{path}{ending}").unlink(missing_ok=True)
    with drafted(path) as draft:
        draft.touch(PRIVATE)
        with closing(connect(draft, Access.DRAFT)) as connection:
            connection.execute("VACUUM")  # It writes the first page.


def emptiness(path: Path) -> str:
    """What to say of an emptied file. SQLite would take it for a new one, and delete its log."""
    if path.stat().st_size:
        return ""
    if (log := log_of(path)).exists() and log.stat().st_size:
        return "it is empty, but `nlk data export` may find deals in its log"
    return "it is empty; put a backup in its place, or delete it to start with no tables"


def primary_code(error: Exception) -> int:
    """SQLite's result code, without the bits that extend it."""
    code: int = getattr(error, "sqlite_errorcode", 0)
    return code & 0xFF


def _reader(path: Path) -> sqlite3.Connection:
    """It changes nothing, and leaves damage to be found by the first query."""
    if not path.stat().st_size:  # Or SQLite would delete the log.
        return _open(path, "immutable=1")
    has_log = log_of(path).exists()
    # A writable connection removes the log that it makes, but would also take in an older one.
    can_tidy = not has_log and os.access(path, os.W_OK)
    connection = _open(path, "mode=rw" if can_tidy else "mode=ro")
    if _can_lock(connection):
        return connection
    connection.close()
    # The log's index cannot be made here. A server would have made it, so none is running.
    if not has_log:
        return _open(path, "immutable=1")
    without_locks = "win32-none" if os.name == "nt" else "unix-none"
    connection = _open(path, f"mode=ro&vfs={without_locks}")
    with suppress(sqlite3.Error):
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # The index is then kept in memory.
    return connection


def _can_lock(connection: sqlite3.Connection) -> bool:
    try:
        connection.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return primary_code(error) not in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
    return True


def _open(path: Path, options: str = "", timeout: float = 5) -> sqlite3.Connection:
    # SQLite takes no host in a URI, so that of a Windows share stays part of the path.
    uri = path.absolute().as_uri()
    uri = uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)
    connection = sqlite3.connect(
        f"{uri}?{options}", timeout=timeout, isolation_level=None, check_same_thread=False, uri=True
    )
    connection.text_factory = decode
    return connection
