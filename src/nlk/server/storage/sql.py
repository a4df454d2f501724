"""Tables as rows."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from nlk.server.storage import reading, recovery, writing
from nlk.server.storage.committer import Committer
from nlk.server.storage.database import Database
from nlk.server.storage.interface import Damaged, KeptDeal, Listener, LocalFault, StorageError
from nlk.server.storage.reading import DamagedRow
from nlk.server.storage.rows import Row
from nlk.table.results import Evening
from nlk.table.state import Table

T = TypeVar("T")
log = logging.getLogger(__name__)

_REMEMBERED = 10_000


class SqlStorage:
    """The :class:`Storage` on either database."""

    def __init__(self, database: Database) -> None:
        self._database = database
        try:
            database.migrate()
        except StorageError:
            database.close()
            raise
        self._committer = Committer(database)
        self._logged: set[str] = set()
        self._sound_records: set[int] = set()  # The hashes of those that have been checked.

    async def save(self, before: Table | None, after: Table) -> Table:
        saved = replace(after, version=before.version + 1 if before else 0, events=())
        if before:
            work = partial(writing.update, self._database, before, saved, after.events)
        else:
            work = partial(writing.insert, self._database, saved)
        await self._run(work, saved.code)
        return saved

    async def load(self, code: str, known: Table | None = None) -> Table | None:
        number, step = (known.deal_number, known.step) if known else (0, 0)
        # One statement, so that the sheet and the moves are of one moment.
        rows = await self._read(
            """SELECT -1, version, sheet FROM tables WHERE code = ?
            UNION ALL SELECT step, deal, move FROM moves
            WHERE code = ? AND (deal, step) >= (?, ?) ORDER BY 1""",
            *(code, code, number, step),
        )
        if not rows:
            return None
        (step, version, text), *moves = rows
        with self._logging_faults():
            if step != -1:
                raise DamagedRow("tables", (code,), "only its moves are left")
            table = reading.read_sheet(code, version, text)
            if known and _has_lost_moves(known, table):
                return await self.load(code)
            if known and table.continues(known):
                sheet = known.sheet if known.sheet == table.sheet else table.sheet
                table = replace(known, sheet=sheet, version=version)
            return reading.read_moves(table, moves)

    async def delete(self, code: str) -> None:
        await self._run(partial(writing.delete, self._database, code), code)

    async def evenings(self, code: str, season: int) -> list[Evening]:
        found = await self._read(reading.EVENINGS_OF_SEASON, code, season)
        with self._logging_faults():
            return [reading.read_evening(*row) for row in found]

    async def deals_after(self, code: str, number: int, limit: int) -> list[KeptDeal]:
        return await self._kept_deals(code, "number > ? ORDER BY number LIMIT ?", number, limit)

    async def deals_of_evening(self, code: str, evening: int) -> list[KeptDeal]:
        return await self._kept_deals(code, "evening = ? ORDER BY number", evening)

    async def recovery(self, code: str, key: str) -> str | None:
        return await self._run(partial(recovery.vouched_for, self._database, code, key))

    async def record(self, replay: str) -> str | None:
        rows = await self._read("SELECT record, number FROM deals WHERE replay = ?", replay)
        if not rows:
            return None
        text: str = rows[0][0]
        if hash(text) not in self._sound_records:
            with self._logging_faults():
                await asyncio.to_thread(reading.check_record, replay, rows[0][1], text)
            _remember(self._sound_records, hash(text))
        return text

    async def keep_record(self, replay: str, text: str) -> None:
        insert = "INSERT INTO deals VALUES (?, ?, 0, ?, ?) ON CONFLICT DO NOTHING"
        await self._write(insert, replay, replay, int(time.time()), text)
        _remember(self._sound_records, hash(text))

    async def review(self, replay: str) -> str | None:
        rows = await self._read("SELECT review FROM reviews WHERE replay = ?", replay)
        if not rows:
            return None
        text: str = rows[0][0]
        with suppress(DamagedRow), self._logging_faults():
            reading.check_review(replay, text)
            return text
        await self._write("DELETE FROM reviews WHERE replay = ?", replay)  # It can be made again.
        return None

    async def keep_review(self, replay: str, text: str) -> None:
        # Only if the deal is still there: its table may have been deleted meanwhile.
        insert = """INSERT INTO reviews SELECT replay, ? FROM deals WHERE replay = ?
            ON CONFLICT DO NOTHING"""
        await self._write(insert, text, replay)

    async def heartbeat(self, process: str) -> set[str]:
        def beat() -> set[str]:
            self._database.probe()
            return self._database.living(process)

        return await self._run(beat)

    async def tell(self, code: str, message: str) -> None:
        await self._run(partial(self._database.announce, code, message))

    def listen(self, listener: Listener) -> None:
        self._database.listen(listener)

    def close(self) -> None:
        self._committer.close()
        self._database.close()

    async def _read(self, sql: str, *values: object) -> list[Row]:
        return await self._run(lambda: list(self._database.execute(sql, *values)))

    async def _write(self, sql: str, *values: object) -> None:
        await self._run(lambda: self._database.execute(sql, *values).rowcount)

    async def _kept_deals(self, code: str, condition: str, *values: object) -> list[KeptDeal]:
        found = await self._read(
            f"""SELECT number, replay, ended, lineup FROM lineups JOIN deals USING (code, number)
            WHERE code = ? AND {condition}""",
            *(code, *values),
        )
        with self._logging_faults():
            return [
                KeptDeal(number, replay, ended, reading.read_lineup(code, number, lineup))
                for number, replay, ended, lineup in found
            ]

    async def _run(self, work: Callable[[], T], code: str = "") -> T:
        with self._logging_faults():
            return await self._committer.run(work, code)

    @contextmanager
    def _logging_faults(self) -> Iterator[None]:
        """Each only once, since clients and timers keep trying."""
        try:
            yield
        except LocalFault as fault:
            text = fault.for_log if isinstance(fault, DamagedRow) else str(fault)
            if text not in self._logged:
                _remember(self._logged, text)
                advice = "; see `nlk data check`" if isinstance(fault, Damaged) else ""
                log.error("Storage: %s%s", text, advice)
            raise


def _remember(known: set[T], item: T) -> None:
    if len(known) >= _REMEMBERED:
        known.clear()
    known.add(item)


def _has_lost_moves(known: Table, stored: Table) -> bool:
    """After an undo, or a database restored from a backup, the known moves cannot be built on."""
    is_same_deal = stored.deal_number == known.deal_number
    return stored.version < known.version or (is_same_deal and not stored.continues(known))
