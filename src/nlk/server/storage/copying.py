"""Copying a database: a backup, a move to PostgreSQL, or a rescue of what damage has left."""

from collections import Counter
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from nlk.record.files import drafted
from nlk.server.storage import checking, reading
from nlk.server.storage.carry_over import carry_over
from nlk.server.storage.database import Database
from nlk.server.storage.interface import Damaged, StorageError
from nlk.server.storage.losses import NO_RECORD, UNKNOWN_LOSSES
from nlk.server.storage.reading import DamagedRow
from nlk.server.storage.rows import COLUMNS, Row, kept_in, sheet_json
from nlk.server.storage.sqlite import Sqlite
from nlk.server.storage.sqlite_opening import PRIVATE, Access, make_folder
from nlk.table import dealing


class Copied(NamedTuple):
    """What the copy holds, and the ``damage`` that was met, in words."""

    tables: int
    deals: int
    damage: list[str]


Copy = Callable[[Database, Database], Copied]


def to_file(source: Database, path: Path, how: Copy) -> Copied:
    """The copy is a SQLite file, whatever the source. It gets its name only once it is whole."""
    if path.exists():
        raise StorageError(f"{path} exists already")
    make_folder(path.parent)
    with drafted(path) as draft:
        draft.touch(PRIVATE)
        with closing(Sqlite(draft, Access.DRAFT, str(path))) as target:
            return how(source, target)


def copy(source: Database, target: Database) -> Copied:
    """Copy one moment of the source, all or nothing. A damaged row is named, and copied too.

    An older server may still be running on the source, so its schema is left as it is.
    """
    counts, damage = Counter[str](), list[Damaged]()
    with source.transaction(snapshot=True):
        version = source.schema_version()
        if page := source.damaged_page():
            damage.append(page)
        target.migrate(to=version)
        with target.transaction(alone=True):
            for name in kept_in(version):
                if target.execute(f"SELECT 1 FROM {name} LIMIT 1").fetchone():
                    raise StorageError(f"{target.name} already holds tables or deals")
                for row in source.rows(f"SELECT * FROM {name}"):
                    if fault := checking.damage_in(name, row, thorough=False):
                        damage.append(fault)
                    counts[name] += _insert(target, name, row)
            # A target that some server has opened already has the newest schema.
            if version == 1 and target.schema_version() > 1:
                carry_over(target.execute)
    return Copied(counts["tables"], counts["deals"], _in_words(damage))


def rescue(source: Database, target: Database) -> Copied:
    """Copy whatever can be read by any means, and leave out what is damaged."""
    damage = checking.find_damage(source)
    target.migrate()
    with target.transaction(alone=True):
        is_first_schema = True
        with closing(_readable_rows(source, is_damaged=bool(damage))) as rows:
            for name, row in rows:
                if name in ("evenings", "lineups") or (name == "nlk_schema" and row != (1,)):
                    is_first_schema = False
                if name in COLUMNS:
                    _insert(target, name, row)
        if is_first_schema:
            carry_over(target.execute)
    damage += _news(_leave_out_damage(target), damage)
    # Leaving out one row can orphan another, as a record does its lineup. That is no news.
    _leave_out_damage(target)
    with target.transaction(snapshot=True):
        counts = "SELECT (SELECT COUNT(*) FROM tables), (SELECT COUNT(*) FROM deals)"
        tables, deals = target.execute(counts).fetchone()
    return Copied(tables, deals, _in_words(damage))


def _leave_out_damage(target: Database) -> list[Damaged]:
    found = checking.find_damage(target)
    with target.transaction(alone=True):
        for fault in found:
            if isinstance(fault, DamagedRow):
                _leave_out(target, fault)
    return found


def _news(found: list[Damaged], known: list[Damaged]) -> list[Damaged]:
    """What is wrong in the copy and has not been named in the source, in whatever words."""
    named = {(fault.name, fault.key) for fault in known if isinstance(fault, DamagedRow)}
    # Where the source could list its lost deals, their lineups would only name them again.
    are_listed = UNKNOWN_LOSSES not in map(str, known)

    def is_known(fault: Damaged) -> bool:
        is_named = isinstance(fault, DamagedRow) and (fault.name, fault.key) in named
        return is_named or (are_listed and str(fault).endswith(NO_RECORD))

    return [fault for fault in found if not is_known(fault)]


def _readable_rows(source: Database, is_damaged: bool) -> Generator[tuple[str, Row]]:
    """First those that SQL reaches, as a salvaged row may be an older one. Rows may come twice."""
    with suppress(Damaged), source.transaction(snapshot=True):
        for name in sorted(source.table_names() & {"nlk_schema", *COLUMNS}):
            for row in source.rows(f"SELECT * FROM {name}"):
                if row[0] is not None:  # The zeros of a page that breaks off read as nulls.
                    yield name, row
    if is_damaged:
        yield from source.salvage()


def _insert(target: Database, name: str, row: Row) -> int:
    """Damage must not fail the target: bad letters are replaced, and a bad number becomes 0."""
    if len(row) != len(COLUMNS[name]):
        return 0
    values = map(_storable, row, COLUMNS[name])
    insert = f"INSERT INTO {name} VALUES ({', '.join('?' * len(row))}) ON CONFLICT DO NOTHING"
    inserted: int = target.execute(insert, *values).rowcount
    return inserted


def _storable(value: object, kind: type) -> object:
    if kind is int:
        return value if isinstance(value, int) else 0
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    return text.replace("\0", "\N{REPLACEMENT CHARACTER}")


def _leave_out(target: Database, fault: DamagedRow) -> None:
    sql, [first, *_] = target.execute, fault.key
    if fault.name == "tables":  # Its deals stay, as their links still work.
        for name in ("tables", "moves", "evenings", "lineups"):
            sql(f"DELETE FROM {name} WHERE code = ?", first)
    elif fault.name == "moves":
        _abandon_deal(target, first)
    elif fault.name in ("deals", "reviews"):
        sql(f"DELETE FROM {fault.name} WHERE replay = ?", first)
    else:
        sql(f"DELETE FROM {fault.name} WHERE code = ? AND number = ?", *fault.key)


def _abandon_deal(target: Database, code: str) -> None:
    """The table keeps its people and results, and can deal again."""
    target.execute("DELETE FROM moves WHERE code = ?", code)
    found = target.execute("SELECT version, sheet FROM tables WHERE code = ?", code).fetchone()
    if found and (table := reading.read_sheet(code, *found)).sheet.round:
        table = dealing.abandon(table.with_round(cut=None, conceded=None))
        target.execute("UPDATE tables SET sheet = ? WHERE code = ?", sheet_json(table.sheet), code)


def _in_words(damage: list[Damaged]) -> list[str]:
    return list(dict.fromkeys(map(str, damage)))
