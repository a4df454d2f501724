"""Tables as rows."""

import time
from functools import partial
from typing import Any

from pydantic import TypeAdapter

from nlk.record import to_text
from nlk.server.storage.database import Database
from nlk.server.storage.interface import Conflict, Listener, StorageError
from nlk.server.table import Sheet, Table

SHEET = TypeAdapter(Sheet)


class SqlStorage:
    """The :class:`Storage` on either database."""

    def __init__(self, database: Database) -> None:
        self._database, self._sql = database, database.execute
        try:
            database.migrate()
        except StorageError:
            database.close()
            raise

    async def save(self, before: Table | None, after: Table) -> None:
        write = partial(self._update, before, after) if before else partial(self._insert, after)
        await self._database.run(write, after.code)

    async def load(self, code: str, known: Table | None = None) -> Table | None:
        number, step = known.place if known else (0, 0)
        # One statement, so that the sheet and the moves are of one moment.
        rows = await self._read(
            """SELECT -1, version, sheet FROM tables WHERE code = ?
            UNION ALL SELECT step, deal, move FROM moves
            WHERE code = ? AND (deal, step) >= (?, ?) ORDER BY 1""",
            *(code, code, number, step),
        )
        if not rows:
            return None
        (_, version, text), *moves = rows
        if known and version < known.version:  # The database was restored from a backup.
            return await self.load(code)
        try:
            sheet = SHEET.validate_json(text)
            sheet = known.sheet if known and known.sheet == sheet else sheet
            if not sheet.round:
                return Table(code, sheet, None, version)
            so_far = known.deal if known and sheet.round.number == number else None
            return Table(code, sheet, sheet.round.deal([row[2] for row in moves], so_far), version)
        except ValueError as error:
            raise StorageError(f"a stored table is damaged ({type(error).__name__})") from None

    async def delete(self, code: str) -> None:
        def delete() -> None:
            replays = "SELECT replay FROM deals WHERE code = ?"
            self._sql(f"DELETE FROM reviews WHERE replay IN ({replays})", code)
            for name in ("tables", "moves", "deals"):
                self._sql(f"DELETE FROM {name} WHERE code = ?", code)
            self._database.announce(code, 2**62)

        await self._database.run(delete, code)

    async def record(self, replay: str) -> str | None:
        rows = await self._read("SELECT record FROM deals WHERE replay = ?", replay)
        return rows[0][0] if rows else None

    async def keep_record(self, replay: str, text: str) -> None:
        insert = "INSERT INTO deals VALUES (?, ?, 0, ?, ?) ON CONFLICT DO NOTHING"
        await self._database.run(partial(self._sql, insert, replay, replay, int(time.time()), text))

    async def review(self, replay: str) -> str | None:
        rows = await self._read("SELECT review FROM reviews WHERE replay = ?", replay)
        return rows[0][0] if rows else None

    async def keep_review(self, replay: str, text: str) -> None:
        # Only if the deal is still there: its table may have been deleted meanwhile.
        insert = """INSERT INTO reviews SELECT replay, ? FROM deals WHERE replay = ?
            ON CONFLICT DO NOTHING"""
        await self._database.run(partial(self._sql, insert, text, replay))

    async def heartbeat(self, process: str) -> set[str]:
        return await self._database.run(partial(self._database.living, process))

    async def tell(self, code: str, message: str) -> None:
        await self._database.run(partial(self._database.announce, code, message))

    def listen(self, listener: Listener) -> None:
        self._database.listen(listener)

    def close(self) -> None:
        self._database.close()

    async def _read(self, sql: str, *values: object) -> list[Any]:
        return await self._database.run(lambda: list(self._sql(sql, *values)))

    def _insert(self, table: Table) -> None:
        row = table.code, table.version, SHEET.dump_json(table.sheet).decode(), int(time.time())
        insert = "INSERT INTO tables VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
        if not self._sql(insert, *row).rowcount:
            raise Conflict

    def _update(self, before: Table, after: Table) -> None:
        code, now = after.code, int(time.time())
        text = None if after.sheet is before.sheet else SHEET.dump_json(after.sheet).decode()
        if not self._sql(
            """UPDATE tables SET version = ?, changed = ?, sheet = COALESCE(?, sheet)
            WHERE code = ? AND version = ?""",
            *(after.version, now, text, code, before.version),
        ).rowcount:
            raise Conflict
        number, stored = after.place[0], before.place[1]
        if number != before.place[0]:
            self._sql("DELETE FROM moves WHERE code = ?", code)
            stored = 0
        if (deal := after.deal) and (current := after.sheet.round):
            for at, step in enumerate(deal.view.steps[stored:], stored):
                self._sql("INSERT INTO moves VALUES (?, ?, ?, ?)", code, number, at, str(step.move))
            if deal.result and deal is not before.deal:
                row = current.replay, code, number, now, to_text(current.record(deal))
                self._sql("INSERT INTO deals VALUES (?, ?, ?, ?, ?)", *row)
        self._database.announce(code, after.version)
