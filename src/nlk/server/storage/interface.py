"""All that the server asks of a database."""

from typing import NamedTuple, Protocol

from nlk.rules import NlkError
from nlk.table.results import Evening, Lineup
from nlk.table.state import Table


class StorageError(NlkError):
    """The database failed. A write may or may not have happened, so read before the next."""


class LocalFault(StorageError):
    """One piece of work failed and has been logged, while the database serves the rest."""


class Damaged(LocalFault):
    """Something stored cannot be read. Trying again will not help."""


class Conflict(Exception):
    """Another process changed the table first, or the code is taken."""


class KeptDeal(NamedTuple):
    """A table's finished deal. It ``ended`` at this time, in Unix seconds."""

    number: int
    replay: str
    ended: int
    lineup: Lineup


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

    async def evenings(self, code: str, season: int) -> list[Evening]:
        """A season's evenings that have ended."""

    async def deals_after(self, code: str, number: int, limit: int) -> list[KeptDeal]:
        """A table's next deals, in order."""

    async def deals_of_evening(self, code: str, evening: int) -> list[KeptDeal]: ...

    async def recovery(self, code: str, key: str) -> str | None:
        """The player whose seat this hashed key may take, if it is a recovery link's."""

    async def record(self, replay: str) -> str | None:
        """The text of a finished deal."""

    async def keep_record(self, replay: str, text: str) -> None:
        """Keep a deal that belongs to no table."""

    async def review(self, replay: str) -> str | None: ...

    async def keep_review(self, replay: str, text: str) -> None: ...

    async def heartbeat(self, process: str) -> set[str]:
        """Say that this process lives, and learn which others do.

        Raises :class:`Damaged` if damage keeps tables from being made or played at all.
        """

    async def tell(self, code: str, message: str) -> None:
        """Pass a message, which is not stored, to the other processes."""

    def listen(self, listener: Listener) -> None: ...

    def close(self) -> None: ...
