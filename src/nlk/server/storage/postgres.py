"""PostgreSQL: any number of server processes on the same tables."""

import asyncio
import json
import secrets
import threading
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from nlk.server.storage.database import Database, first_line
from nlk.server.storage.interface import Listener, StorageError

# A process whose heartbeat is this old is taken for dead, and its tables pass to another.
_DEAD_AFTER = 4
_NOW = "EXTRACT(EPOCH FROM clock_timestamp())::bigint"
_MIGRATION_LOCK = 0x4E4C4B
# A database that has gone silent must become an error, and a frozen process must not hold locks.
_TIMEOUTS = {
    "connect_timeout": 5,
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
}
_SESSION = "SET idle_in_transaction_session_timeout = '10s'; SET lock_timeout = '15s'"


class Postgres(Database):
    errors = (psycopg.Error,)

    def __init__(self, url: str) -> None:
        super().__init__()
        try:
            given = conninfo_to_dict(url)
        except psycopg.Error:  # Its message could quote the password.
            raise StorageError(
                "the database's address is not like postgresql://user@host/name"
            ) from None
        self._options: dict[str, Any] = _TIMEOUTS | given
        self.name = f"PostgreSQL database {given.get('dbname', '')}".strip()
        self._process, self._closed = secrets.token_hex(6), threading.Event()
        try:
            self._connection = self._connect()
        except psycopg.Error as error:
            raise StorageError(f"cannot reach the {self.name}: {first_line(error)}") from None

    def execute(self, sql: str, *values: object) -> Any:
        return self._connection.execute(sql.replace("?", "%s"), values or None)

    def rows(self, sql: str, *values: object) -> Iterable[Any]:
        self.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        with self._connection.cursor("nlk_rows") as cursor:
            yield from cursor.execute(sql.replace("?", "%s"), values or None)

    def begin(self, alone: bool = False, snapshot: bool = False) -> None:
        begin = "BEGIN ISOLATION LEVEL " + ("REPEATABLE READ" if snapshot else "READ COMMITTED")
        try:
            self.execute(begin)
        except psycopg.OperationalError:  # The database has restarted since it was last used.
            self._connection.close()
            self._connection = self._connect()
            self.execute(begin)
        if alone:
            self.execute("SELECT pg_advisory_xact_lock(?)", _MIGRATION_LOCK)

    def recover(self) -> None:
        self._connection.rollback()

    def disconnect(self) -> None:
        self._closed.set()
        self._connection.close()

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
        recent = f"SELECT process FROM processes WHERE seen >= {_NOW} - {_DEAD_AFTER}"
        return {row[0] for row in self.execute(recent)}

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

    def _connect(self) -> "psycopg.Connection[Any]":
        connection = psycopg.connect(autocommit=True, client_encoding="utf8", **self._options)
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
                        loop.call_soon_threadsafe(self._pass_on, listener, notice.payload)
            self._closed.wait(0.3)

    def _pass_on(self, listener: Listener, payload: str) -> None:
        sender, code, news = json.loads(payload)
        if sender == self._process:
            return
        if isinstance(news, int):
            listener.changed(code, news, sender)
        else:
            listener.told(code, news)
