"""Looking for damage: in the pages, in each row, and in what the rows say of each other."""

from collections.abc import Callable, Iterator

from nlk.server.storage import reading
from nlk.server.storage.database import Database
from nlk.server.storage.interface import Damaged
from nlk.server.storage.losses import lost_deals, missing_records
from nlk.server.storage.reading import DamagedRow
from nlk.server.storage.rows import COLUMNS, Row, kept_in

_LATEST_TIME = 2**35  # A thousand years on.
_TIME_COLUMN = 3  # In both tables and deals.


def find_damage(database: Database) -> list[Damaged]:
    """All that can be found, each once, and the deals that are lost with it."""
    found = _faults(database)
    if not all(isinstance(fault, DamagedRow) for fault in found):
        found += lost_deals(database)
    return list({str(damage): damage for damage in found}.values())


def _faults(database: Database) -> list[Damaged]:
    """A bad page hides the rows in it, and maybe others."""
    found: list[Damaged] = []
    try:
        with database.transaction(snapshot=True):
            version = database.schema_version()
            if page := database.damaged_page():
                found.append(page)
    except Damaged as damage:
        return [damage]

    def look(search: Callable[..., Iterator[DamagedRow]], *arguments: object) -> None:
        try:
            with database.transaction(snapshot=True):
                found.extend(search(database, *arguments))
        except Damaged as damage:
            found.append(damage)

    for name in kept_in(version):
        look(_damaged_rows, name)
    if version:
        look(_damaged_deals_in_play)
    if "lineups" in kept_in(version):
        look(missing_records)
        look(_missing_evenings)
    return found


def damage_in(name: str, row: Row, thorough: bool = True) -> DamagedRow | None:
    """What is wrong with a row of the SQL table ``name``, seen alone."""
    key = row[:2] if name in ("evenings", "lineups") else row[:1]
    try:
        match name, row:
            case "tables", (code, version, sheet, _):
                reading.read_sheet(code, version, sheet)
            case "deals", (replay, _, number, _, record):
                reading.check_record(replay, number, record, thorough)
            case "reviews", (replay, review):
                reading.check_review(replay, review)
            case "evenings", (code, number, _, evening):
                reading.read_evening(code, number, evening)
            case "lineups", (code, number, _, lineup):
                reading.read_lineup(code, number, lineup)
    except DamagedRow as damage:
        return damage
    if tuple(map(type, row)) != COLUMNS[name] or any("\0" in str(value) for value in row):
        return DamagedRow(name, key, "a column holds the wrong kind of value")
    if name in ("tables", "deals") and not is_time(row[_TIME_COLUMN]):
        return DamagedRow(name, key, "its date is impossible")
    return None


def is_time(value: object) -> bool:
    return isinstance(value, int) and 0 <= value < _LATEST_TIME


def _damaged_rows(database: Database, name: str) -> Iterator[DamagedRow]:
    for row in database.rows(f"SELECT * FROM {name}"):
        if damage := damage_in(name, row):
            yield damage


def _damaged_deals_in_play(database: Database) -> Iterator[DamagedRow]:
    moves = "SELECT step, deal, move FROM moves WHERE code = ? ORDER BY step"
    for code, version, sheet in database.rows("SELECT code, version, sheet FROM tables"):
        try:
            table = reading.read_sheet(code, version, sheet)
            reading.read_moves(table, database.execute(moves, code).fetchall())
        except DamagedRow as damage:
            yield damage
    stray = "SELECT DISTINCT code FROM moves EXCEPT SELECT code FROM tables"
    for key in database.rows(stray):
        yield DamagedRow("tables", key, "only its moves are left")


def _missing_evenings(database: Database) -> Iterator[DamagedRow]:
    stored = set(database.rows("SELECT code, number FROM evenings"))
    for row in database.rows("SELECT * FROM tables"):
        if not damage_in("tables", row):
            table = reading.read_sheet(*row[:3])
            # The latest evening may be only on the sheet.
            ended = ((table.code, number) for number in range(1, table.sheet.evenings))
            for key in (key for key in ended if key not in stored):
                yield DamagedRow("evenings", key, "its result is missing")
