"""Copying a database, and clearing old deals out of it."""

import time
from contextlib import closing
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from nlk.record.files import drafted, write_atomically
from nlk.server.storage.carry_over import carry_over
from nlk.server.storage.database import Database
from nlk.server.storage.interface import StorageError
from nlk.server.storage.rows import SHEET
from nlk.server.storage.sqlite import Sqlite

# The SQL tables that each version of the schema added, and that a copy needs.
_KEPT = (("tables", "moves", "deals", "reviews"), ("evenings", "lineups"))


def copy(source: Database, target: Database) -> dict[str, int]:
    """Copy one moment of the source, all or nothing, and count the rows.

    An older server may still be running on the source, so its schema is left as it is.
    """
    with source.transaction(snapshot=True):
        version = source.schema_version()
        target.migrate(to=version)
        counts = {"tables": 0, "deals": 0} | dict.fromkeys(chain(*_KEPT[:version]), 0)
        with target.transaction(alone=True):
            for name in chain(*_KEPT[:version]):
                if target.execute(f"SELECT 1 FROM {name} LIMIT 1").fetchone():
                    raise StorageError(f"{target.name} already holds tables or deals")
                for row in source.rows(f"SELECT * FROM {name}"):
                    marks = ", ".join("?" * len(row))
                    target.execute(f"INSERT INTO {name} VALUES ({marks})", *row)
                    counts[name] += 1
            # A target that some server has opened already has the newest schema.
            if version == 1 and target.schema_version() > 1:
                carry_over(target.execute)
    return counts


def back_up(source: Database, path: Path) -> dict[str, int]:
    """The copy is a SQLite file, whatever the source. It gets its name only once it is whole."""
    if path.exists():
        raise StorageError(f"{path} exists already")
    with drafted(path) as draft, closing(Sqlite(draft, claim=False)) as target:
        return copy(source, target)


def days_ago(days: float) -> int:
    return int(time.time() - days * 86400)


def export(database: Database, folder: Path, until: int) -> int:
    """Write the record of each deal that had ended by then."""
    folder.mkdir(parents=True, exist_ok=True)
    count = 0
    with database.transaction(snapshot=True):
        if not database.schema_version():
            return 0
        old = database.rows("SELECT replay, ended, record FROM deals WHERE ended <= ?", until)
        for replay, ended, record in old:
            name = f"{datetime.fromtimestamp(ended, UTC):%Y-%m-%d-%H%M%S}-{replay}.nlk"
            write_atomically(folder / name, record.encode())
            count += 1
    return count


class Pruned(NamedTuple):
    deals: int
    tables: int
    groups_kept: int


def prune(database: Database, until: int, groups_too: bool = False) -> Pruned:
    """Delete the deals that had ended, and the tables last used, by then.

    A group may rest for a summer, so its table and results go only when that is asked for.
    """
    sql = database.execute
    with database.transaction(alone=True):
        old_deals = "SELECT replay FROM deals WHERE ended <= ?"
        sql(f"DELETE FROM reviews WHERE replay IN ({old_deals})", until)
        deals = sql("DELETE FROM deals WHERE ended <= ?", until).rowcount
        unused = database.rows("SELECT code, sheet FROM tables WHERE changed <= ?", until)
        is_kept = {code: not groups_too and _is_group(sheet) for code, sheet in unused}
        delete = "DELETE FROM tables WHERE code = ? AND changed <= ?"
        tables = sum(sql(delete, code, until).rowcount for code in is_kept if not is_kept[code])
        for name in ("moves", "evenings", "recoveries"):
            its_table = f"SELECT 1 FROM tables WHERE code = {name}.code"
            sql(f"DELETE FROM {name} WHERE NOT EXISTS ({its_table})")
        sql(
            """DELETE FROM lineups WHERE NOT EXISTS
            (SELECT 1 FROM deals WHERE code = lineups.code AND number = lineups.number)"""
        )
    return Pruned(deals, tables, sum(is_kept.values()))


def _is_group(text: str) -> bool:
    """A table with a name, or one that several people have come back to."""
    try:
        sheet = SHEET.validate_json(text)
    except ValueError:
        return False
    people = sum(person.has_played for person in (*sheet.members, *sheet.former))
    came_back = sheet.evenings > 1 or bool(sheet.evening and sheet.evening.carried_over)
    return bool(sheet.name) or (people > 1 and came_back)
