"""Writing each finished deal to a file, out of a sound database or a damaged one."""

import re
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from nlk.record.files import write_atomically
from nlk.server.storage import checking, reading
from nlk.server.storage.database import Database
from nlk.server.storage.interface import Damaged
from nlk.server.storage.losses import FoundDeals
from nlk.server.storage.reading import DamagedRow
from nlk.server.storage.rows import Row


class Exported(NamedTuple):
    """How many sound ``deals`` were written, and the ``damage`` that was met, in words."""

    deals: int
    damage: list[str]


def export(database: Database, folder: Path, until: int) -> Exported:
    """Write the record of each deal that had ended by then, and that can be read by any means."""
    folder.mkdir(parents=True, exist_ok=True)
    run = _Export(folder, until)
    try:
        with database.transaction(snapshot=True):
            if not database.schema_version():
                return Exported(0, [])
            for row in database.rows("SELECT * FROM deals"):
                run.take(row)
            run.damage += map(str, run.found.losses(database))
    except Damaged as damage:
        run.damage.append(str(damage))
        for name, row in database.salvage():
            if name == "deals":
                run.take(row)
        run.damage += map(str, run.found.losses_after_salvage(database))
    return Exported(run.written, list(dict.fromkeys(run.damage)))


class _Export:
    def __init__(self, folder: Path, until: int) -> None:
        self.written, self.damage = 0, list[str]()
        self._folder, self._until = folder, until
        self.found = FoundDeals()

    def take(self, row: Row) -> None:
        """Write a deal that has not been seen yet. Its record is all that need be sound."""
        replay, _, number, ended, record = row
        if replay in self.found.replays:
            return
        self.found.add(row)
        ended = ended if checking.is_time(ended) else 0
        if ended > self._until:
            return
        is_plain = isinstance(replay, str) and re.fullmatch(r"[\w-]{1,40}", replay, re.A)
        label = replay if is_plain else len(self.found.replays)
        name = f"{datetime.fromtimestamp(ended, UTC):%Y-%m-%d-%H%M%S}-{label}.nlk"
        try:
            reading.check_record(replay, number, record)
            self.written += 1
        except DamagedRow as damage:
            name += ".damaged"  # A person may be able to mend it.
            self.damage.append(f"{damage}; what is left of it is in {name}")
        data = record if isinstance(record, bytes) else str(record).encode()
        write_atomically(self._folder / name, data)
