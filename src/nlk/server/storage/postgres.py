"""PostgreSQL: any number of server processes on the same tables."""

import asyncio
import json
import secrets
import threading
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

import psycopg
from psycopg import errors

from nlk.server.storage import postgres_upkeep
from nlk.server.storage.database import Database, Locked, first_line
from nlk.server.storage.interface import Listener, LocalFault, StorageError
from nlk.server.storage.postgres_address import connection_options
from nlk.server.storage.rows import Row

# A process whose heartbeat is this old is taken for dead, and its tables pass to another.
_DEAD_AFTER = 4
_NOW = "EXTRACT(EPOCH FROM clock_timestamp())::bigint"
_MIGRATION_LOCK = 0x4E4C4B
# A frozen process must not hold its locks for long.
_SESSION = "SET idle_in_transaction_session_timeout = '10s'; SET lock_timeout = '15s'"
# A group of jobs gives way on any lock that it did not foresee, since everyone waits with it.
_IMPATIENT = "SET LOCAL lock_timeout = '20ms'"
# But its commit must take its turn at the queue of notifications.
_COMMIT = "SET LOCAL lock_timeout = '15s'; COMMIT"
_HELD_BY_OTHERS = """SELECT code FROM tables WHERE code = ANY(?)
    EXCEPT SELECT code FROM
    (SELECT code FROM tables WHERE code = ANY(?) FOR UPDATE SKIP LOCKED) AS ours"""
_DAMAGE = (errors.DataCorrupted, errors.IndexCorrupted, errors.UndefinedTable)
_ROWS_AT_ONCE = 100


class Postgres(Database):
    errors = (psycopg.Error,)

    def __init__(self, url: str) -> None:
        self._options = connection_options(url)
        self.name = f"PostgreSQL database {self._options.get('dbname', '')}".strip()
        self._process, self._closed = secrets.token_hex(6), threading.Event()
        try:
            self._connection = self._connect()
        except (psycopg.Error, UnicodeError) as error:  # The latter from a host's name.
            raise StorageError(f"cannot reach the {self.name}: {first_line(error)}") from None

    def execute(self, sql: str, *values: object) -> Any:
        return self._connection.execute(sql.replace("?", "%s"), values or None)

    def rows(self, sql: str, *values: object) -> Iterator[Row]:
        # The cursor ends with its transaction, so a reader who is interrupted need not close it.
        cursor = f"rows_{secrets.token_hex(4)}"
        with self.explaining():
            self.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            self.execute(f"DECLARE {cursor} CURSOR FOR {sql}", *values)
            while found := self.execute(f"FETCH {_ROWS_AT_ONCE} FROM {cursor}").fetchall():
                yield from found

    def begin(self, alone: bool = False, snapshot: bool = False) -> None:
        begin = "BEGIN ISOLATION LEVEL " + ("REPEATABLE READ" if snapshot else "READ COMMITTED")
        if not (alone or snapshot):
            begin += f"; {_IMPATIENT}"
        try:
            self.execute(begin)
        except psycopg.OperationalError:  # The database has restarted since it was last used.
            self._connection.close()
            self._connection = self._connect()
            self.execute(begin)
        if alone:
            self.execute("SELECT pg_advisory_xact_lock(?)", _MIGRATION_LOCK)

    def lock_tables(self, codes: Collection[str]) -> set[str]:
        found = self.execute(_HELD_BY_OTHERS, list(codes), list(codes)) if codes else ()
        return {code for (code,) in found}

    def commit(self) -> None:
        self.execute(_COMMIT)

    def recover(self) -> None:
        self._connection.rollback()

    def close(self) -> None:
        self._closed.set()
        self._connection.close()

    def explain(self, error: Exception) -> StorageError:
        if isinstance(error, _DAMAGE):
            return self.damage(first_line(error))
        message = f"{self.name}: {first_line(error)}"
        if isinstance(error, errors.LockNotAvailable | errors.DeadlockDetected):
            return Locked(message)
        is_local = isinstance(error, psycopg.DataError | psycopg.IntegrityError)
        return LocalFault(message) if is_local else StorageError(message)

    def table_names(self) -> set[str]:
        ours = "SELECT relname FROM pg_class WHERE relkind = 'r' AND pg_table_is_visible(oid)"
        return {name for (name,) in self.execute(ours)}

    def compact(self) -> None:
        with self.explaining():
            postgres_upkeep.compact(self, is_in_use=bool(self._recently_seen()))

    def salvage(self) -> Iterator[tuple[str, Row]]:
        return postgres_upkeep.salvage(self)

    def announce(self, code: str, news: int | str) -> None:
        self.execute("SELECT pg_notify('nlk', ?)", json.dumps([self._process, code, news]))

    def living(self, process: str) -> set[str]:
        if process != self._process:  # The first heartbeat.
            self._process = process
            self.execute(f"DELETE FROM processes WHERE seen < {_NOW} - 86400")
        self.execute(
            f"""INSERT INTO processes VALUES (?, {_NOW})
            ON CONFLICT (process) DO UPDATE SET seen = excluded.seen""",
            process,
        )
        return self._recently_seen()

    def keep_recovery(self, code: str, text: str) -> None:
        upsert = """INSERT INTO recoveries VALUES (?, ?)
            ON CONFLICT (code) DO UPDATE SET recovery = excluded.recovery"""
        self.execute(upsert, code, text)

    def recovery(self, code: str) -> str | None:
        row = self.execute("SELECT recovery FROM recoveries WHERE code = ?", code).fetchone()
        return row[0] if row else None

    def listen(self, listener: Listener) -> None:
        arguments = asyncio.get_running_loop(), listener
        threading.Thread(target=self._listen, args=arguments, name="nlk-news", daemon=True).start()

    def _recently_seen(self) -> set[str]:
        recent = f"SELECT process FROM processes WHERE seen >= {_NOW} - {_DEAD_AFTER}"
        return {process for (process,) in self.execute(recent)}

    def _connect(self) -> "psycopg.Connection[Any]":
        connection = psycopg.connect(autocommit=True, **self._options)
        connection.execute(_SESSION)
        return connection

    def _listen(self, loop: asyncio.AbstractEventLoop, listener: Listener) -> None:
        while not self._closed.is_set():
            # RuntimeError: the loop has closed.
            with suppress(psycopg.Error, RuntimeError), self._connect() as connection:
                connection.execute("LISTEN nlk")
                # Only now: whatever changes after the rooms have been read again will be heard.
                loop.call_soon_threadsafe(listener.missed)
                while not self._closed.is_set():
                    for notice in connection.notifies(timeout=1):
                        self._hear(loop, listener, notice.payload)
            self._closed.wait(0.3)

    def _hear(self, loop: asyncio.AbstractEventLoop, listener: Listener, payload: str) -> None:
        try:
            sender, code, news = json.loads(payload)
        except (ValueError, TypeError):  # Anyone can notify the channel.
            return
        if sender == self._process:
            return
        if isinstance(news, int):
            loop.call_soon_threadsafe(listener.changed, code, news, sender)
        else:
            loop.call_soon_threadsafe(listener.told, code, news)
