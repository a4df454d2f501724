"""All that the server asks of a database."""

from typing import Protocol

from nlk.rules import NlkError
from nlk.table.state import Table


class StorageError(NlkError):
    """The database failed. A write may or may not have happened, so read before the next."""


class Conflict(Exception):
    """Another process changed the table first, or the code is taken."""


class Listener(Protocol):
    """Hears of other processes' doings. Such news can be lost, and then ``missed`` is called."""

    def changed(self, code: str, version: int, by: str) -> None: ...
    def told(self, code: str, message: str) -> None: ...
    def missed(self) -> None: ...


class Storage(Protocol):
    """A write has reached the disk when its call returns."""

    async def save(self, before: Table | None, after: Table) -> Table:
        """Store a new table, or one that was ``before``, with what its events call for.

        Returns the table as it is stored. Raises :class:`Conflict` if what is stored is not
        ``before``, or if a new table's code is taken.
        """

    async def load(self, code: str, known: Table | None = None) -> Table | None:
        """With the table as it was ``known`` earlier, only later moves are read."""

    async def delete(self, code: str) -> None: ...

    async def record(self, replay: str) -> str | None:
        """The text of a finished deal."""

    async def keep_record(self, replay: str, text: str) -> None:
        """Keep a deal that belongs to no table."""

    async def review(self, replay: str) -> str | None: ...

    async def keep_review(self, replay: str, text: str) -> None: ...

    async def heartbeat(self, process: str) -> set[str]:
        """Say that this process lives, and learn which others do."""

    async def tell(self, code: str, message: str) -> None:
        """Pass a message, which is not stored, to the other processes."""

    def listen(self, listener: Listener) -> None: ...

    def close(self) -> None: ...
