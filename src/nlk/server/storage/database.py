"""One connection to a SQL database, and the thread that commits everyone's work in groups."""

import asyncio
import logging
import queue
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from nlk.server.storage import schema
from nlk.server.storage.interface import Conflict, Listener, StorageError

T = TypeVar("T")
log = logging.getLogger(__name__)

_Job = tuple[str, Callable[[], Any], "asyncio.Future[Any]"]
_GROUP = 200


class Database(ABC):
    """Subclasses supply what differs between databases."""

    errors: tuple[type[Exception], ...]
    name: str  # Fit for a log: it holds no password.

    def __init__(self) -> None:
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None

    @abstractmethod
    def execute(self, sql: str, *values: object) -> Any:
        """Returns a cursor. Values stand in the SQL as question marks."""

    @abstractmethod
    def begin(self, alone: bool = False, snapshot: bool = False) -> None:
        """``alone`` shuts out others who ask for it. A ``snapshot`` reads one moment."""

    @abstractmethod
    def recover(self) -> None:
        """Undo a failed transaction."""

    @abstractmethod
    def disconnect(self) -> None: ...

    def rows(self, sql: str, *values: object) -> Iterable[Any]:
        """A query's rows, without holding them all in memory."""
        yield from self.execute(sql, *values)

    def announce(self, code: str, news: int | str) -> None:  # noqa: B027
        """Tell other processes, if there can be any, once the transaction commits."""

    def listen(self, listener: Listener) -> None:  # noqa: B027
        """Pass on what other processes announce."""

    def living(self, process: str) -> set[str]:
        return {process}

    @abstractmethod
    def keep_recovery(self, code: str, text: str) -> None:
        """Leave a table's recovery note for the server, which may be running."""

    @abstractmethod
    def recovery(self, code: str) -> str | None: ...

    @contextmanager
    def transaction(self, alone: bool = False, snapshot: bool = False) -> Iterator[None]:
        try:
            self.begin(alone, snapshot)
            yield
            self.execute("COMMIT")
        except BaseException as error:
            with suppress(*self.errors):
                self.recover()
            if isinstance(error, self.errors):
                raise StorageError(f"{self.name}: {first_line(error)}") from error
            raise

    def schema_version(self) -> int:
        """Call this in a transaction. Raises if the database is too new for this nlk."""
        self.execute("CREATE TABLE IF NOT EXISTS nlk_schema (version INTEGER NOT NULL)")
        version: int = self.execute("SELECT MAX(version) FROM nlk_schema").fetchone()[0] or 0
        if version > schema.VERSION:
            raise StorageError(
                f"{self.name} has schema version {version}, and this nlk knows "
                f"{schema.VERSION}; use a newer nlk"
            )
        return version

    def migrate(self, to: int = schema.VERSION) -> None:
        with self.transaction(alone=True):
            version = self.schema_version()
            for reached, step in enumerate(schema.MIGRATIONS[version:to], version + 1):
                for statement in step:
                    if isinstance(statement, str):
                        self.execute(statement)
                    else:
                        statement(self.execute)
                self.execute("INSERT INTO nlk_schema VALUES (?)", reached)

    async def run(self, work: Callable[[], T], code: str = "") -> T:
        """Do the work in a transaction, off the event loop, and return once it is committed.

        ``code`` names the table that it changes. Work that raises :class:`Conflict` must not have
        written anything.
        """
        if not self._thread:
            self._thread = threading.Thread(target=self._serve, name="nlk-storage", daemon=True)
            self._thread.start()
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put((code, work, future))
        return await future

    def close(self) -> None:
        if self._thread:
            self._jobs.put(None)
            self._thread.join(10)
        self.disconnect()

    def _serve(self) -> None:
        # Whatever arrived during the last commit shares the next, so one disk wait serves many.
        while job := self._jobs.get():
            jobs = [job]
            while len(jobs) < _GROUP and not self._jobs.empty():
                if not (job := self._jobs.get()):
                    self._jobs.put(None)
                    break
                jobs.append(job)
            # All processes lock tables in the same order, so that none can deadlock.
            jobs.sort(key=lambda job: job[0])
            outcomes = self._commit([work for _, work, _ in jobs])
            with suppress(RuntimeError):  # The loop has closed, so nobody waits.
                jobs[0][2].get_loop().call_soon_threadsafe(_deliver, jobs, outcomes)

    def _commit(self, works: list[Callable[[], Any]]) -> list[Any]:
        try:
            with self.transaction():
                return [_attempt(work) for work in works]
        except Exception as error:
            if not isinstance(error, StorageError):
                log.exception("A fault in storage.")
            return [StorageError(str(error)) for _ in works]


def first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0]


def _attempt(work: Callable[[], Any]) -> Any:
    try:
        return work()
    except Conflict as conflict:
        return conflict


def _deliver(jobs: list[_Job], outcomes: list[Any]) -> None:
    for (_, _, future), outcome in zip(jobs, outcomes, strict=True):
        if future.cancelled():
            continue
        if isinstance(outcome, Exception):
            future.set_exception(outcome)
        else:
            future.set_result(outcome)
