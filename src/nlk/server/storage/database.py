"""One connection to a SQL database: its transactions, its failures and its schema's version."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from nlk.server.storage import schema
from nlk.server.storage.interface import Damaged, Listener, StorageError
from nlk.server.storage.rows import Row


class Locked(StorageError):
    """Another process holds what the work needs. Nothing was written, so it may be tried again."""


class Database(ABC):
    """Subclasses supply what differs between databases."""

    errors: tuple[type[Exception], ...]
    name: str  # Fit for a log: it holds no password.

    @abstractmethod
    def execute(self, sql: str, *values: object) -> Any:
        """Returns a cursor. Values stand in the SQL as question marks."""

    @abstractmethod
    def begin(self, alone: bool = False, snapshot: bool = False) -> None:
        """``alone`` shuts out others who ask for it. A ``snapshot`` only reads, at one moment."""

    def commit(self) -> None:
        self.execute("COMMIT")

    @abstractmethod
    def recover(self) -> None:
        """Undo a failed transaction."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def explain(self, error: Exception) -> StorageError:
        """One of the driver's ``errors`` as one of ours."""

    @abstractmethod
    def table_names(self) -> set[str]: ...

    def lock_tables(self, codes: Collection[str]) -> set[str]:
        """Lock these tables' rows without waiting, and return those that another process holds."""
        return set()

    def announce(self, code: str, news: int | str) -> None:  # noqa: B027
        """Tell other processes, if there can be any, once the transaction commits."""

    def listen(self, listener: Listener) -> None:  # noqa: B027
        """Pass on what other processes announce."""

    def probe(self) -> None:  # noqa: B027
        """Read the few pages without which no table can be made or played."""

    def living(self, process: str) -> set[str]:
        return {process}

    @abstractmethod
    def keep_recovery(self, code: str, text: str) -> None:
        """Leave a table's recovery note for the server, which may be running."""

    @abstractmethod
    def recovery(self, code: str) -> str | None: ...

    @abstractmethod
    def compact(self) -> None:
        """Give back the space of deleted rows. Call this outside a transaction."""

    def damaged_page(self) -> Damaged | None:
        """The first fault in the files' own structure, where the database can look for one."""
        return None

    @abstractmethod
    def salvage(self) -> Iterator[tuple[str, Row]]:
        """Every row that can be read in spite of damage, after the name of its SQL table."""

    def rows(self, sql: str, *values: object) -> Iterator[Row]:
        """A query's rows, without holding them all in memory.

        A failure names this database, also when the caller is in a transaction of another.
        """
        with self.explaining():
            cursor = self.execute(sql, *values)
            while row := cursor.fetchone():
                yield row

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except self.errors as error:
            raise self.explain(error) from error

    @contextmanager
    def transaction(self, alone: bool = False, snapshot: bool = False) -> Iterator[None]:
        with self.explaining():
            try:
                self.begin(alone, snapshot)
                yield
                self.commit()
            except BaseException:
                with suppress(*self.errors):
                    self.recover()
                raise

    def damage(self, why: str) -> Damaged:
        return Damaged(f"{self.name} is damaged: {why}")

    def schema_version(self) -> int:
        """0 for a new database. Call this in a transaction. Raises if it is too new for us."""
        names, version = self.table_names(), None
        if "nlk_schema" in names:
            [version] = self.execute("SELECT MAX(version) FROM nlk_schema").fetchone()
        if version is None and not names >= {"moves", "deals"}:
            return 0
        if not isinstance(version, int) or version < 1:
            raise self.damage("its schema's version is missing")
        if version > schema.VERSION:
            raise StorageError(
                f"{self.name} has schema version {version}, and this nlk knows "
                f"{schema.VERSION}; use a newer nlk"
            )
        return version

    def migrate(self, to: int = schema.VERSION) -> None:
        with self.transaction(alone=True):
            version = self.schema_version()
            self.execute("CREATE TABLE IF NOT EXISTS nlk_schema (version INTEGER NOT NULL)")
            for reached, step in enumerate(schema.MIGRATIONS[version:to], version + 1):
                for statement in step:
                    if isinstance(statement, str):
                        self.execute(statement)
                    else:
                        statement(self.execute)
                self.execute("INSERT INTO nlk_schema VALUES (?)", reached)


def first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0]
