"""Tables as rows."""

import time
from dataclasses import replace
from functools import partial
from typing import Any

from nlk.record import to_text
from nlk.server.storage import recovery
from nlk.server.storage.database import Database
from nlk.server.storage.interface import Conflict, KeptDeal, Listener, StorageError
from nlk.server.storage.rows import (
    LINEUP,
    SHEET,
    insert_evening,
    insert_lineup,
    read_evenings,
    sheet_json,
)
from nlk.table import dealing
from nlk.table.events import DealEnded, EveningEnded, Event, MovesUndone
from nlk.table.results import Evening
from nlk.table.state import Table


class SqlStorage:
    """The :class:`Storage` on either database."""

    def __init__(self, database: Database) -> None:
        self._database, self._sql = database, database.execute
        try:
            database.migrate()
        except StorageError:
            database.close()
            raise

    async def save(self, before: Table | None, after: Table) -> Table:
        saved = replace(after, version=before.version + 1 if before else 0, events=())
        if before:
            await self._database.run(partial(self._update, before, saved, after.events), saved.code)
        else:
            await self._database.run(partial(self._insert, saved), saved.code)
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
        (_, version, text), *moves = rows
        try:
            table = Table(code, SHEET.validate_json(text), version=version)
            if known and _has_lost_moves(known, table):
                return await self.load(code)
            if known and table.continues(known):
                sheet = known.sheet if known.sheet == table.sheet else table.sheet
                table = replace(known, sheet=sheet, version=version)
            return dealing.restore(table, [move for _, _, move in moves])
        except StorageError:
            raise
        except ValueError as error:
            raise StorageError(f"a stored table is damaged ({type(error).__name__})") from None

    async def delete(self, code: str) -> None:
        def delete() -> None:
            replays = "SELECT replay FROM deals WHERE code = ?"
            self._sql(f"DELETE FROM reviews WHERE replay IN ({replays})", code)
            for name in ("tables", "moves", "deals", "lineups", "evenings", "recoveries"):
                self._sql(f"DELETE FROM {name} WHERE code = ?", code)
            self._database.announce(code, 2**62)

        await self._database.run(delete, code)

    async def evenings(self, code: str, season: int) -> list[Evening]:
        return await self._database.run(partial(read_evenings, self._sql, code, season))

    async def deals_after(self, code: str, number: int, limit: int) -> list[KeptDeal]:
        return await self._kept_deals(code, "number > ? ORDER BY number LIMIT ?", number, limit)

    async def deals_of_evening(self, code: str, evening: int) -> list[KeptDeal]:
        return await self._kept_deals(code, "evening = ? ORDER BY number", evening)

    async def recovery(self, code: str, key: str) -> str | None:
        return await self._database.run(partial(recovery.vouched_for, self._database, code, key))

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

    async def _kept_deals(self, code: str, condition: str, *values: object) -> list[KeptDeal]:
        found = await self._read(
            f"""SELECT number, replay, ended, lineup FROM lineups JOIN deals USING (code, number)
            WHERE code = ? AND {condition}""",
            *(code, *values),
        )
        return [
            KeptDeal(number, replay, ended, LINEUP.validate_json(lineup))
            for number, replay, ended, lineup in found
        ]

    def _insert(self, table: Table) -> None:
        row = table.code, table.version, sheet_json(table.sheet), int(time.time())
        insert = "INSERT INTO tables VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
        if not self._sql(insert, *row).rowcount:
            raise Conflict

    def _update(self, before: Table, after: Table, events: tuple[Event, ...]) -> None:
        code, number, now = after.code, after.deal_number, int(time.time())
        sheet = None if after.sheet is before.sheet else sheet_json(after.sheet)
        if not self._sql(
            """UPDATE tables SET version = ?, changed = ?, sheet = COALESCE(?, sheet)
            WHERE code = ? AND version = ?""",
            *(after.version, now, sheet, code, before.version),
        ).rowcount:
            raise Conflict
        stored = before.step
        if number != before.deal_number:
            self._sql("DELETE FROM moves WHERE code = ?", code)
            stored = 0
        for event in events:
            match event:
                case MovesUndone(kept):
                    self._sql("DELETE FROM moves WHERE code = ? AND step >= ?", code, kept)
                    stored = min(stored, kept)
                case DealEnded(ended):
                    row = ended.replay, code, ended.number, now, to_text(event.record)
                    self._sql("INSERT INTO deals VALUES (?, ?, ?, ?, ?)", *row)
                    insert_lineup(self._sql, code, ended.number, event.lineup)
                case EveningEnded(evening):
                    insert_evening(self._sql, code, evening)
        new_steps = after.deal.view.steps[stored:] if after.deal else []
        for at, step in enumerate(new_steps, stored):
            self._sql("INSERT INTO moves VALUES (?, ?, ?, ?)", code, number, at, str(step.move))
        self._database.announce(code, after.version)


def _has_lost_moves(known: Table, stored: Table) -> bool:
    """After an undo, or a database restored from a backup, the known moves cannot be built on."""
    is_same_deal = stored.deal_number == known.deal_number
    return stored.version < known.version or (is_same_deal and not stored.continues(known))
