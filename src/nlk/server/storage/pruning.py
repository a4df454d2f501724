"""Clearing old deals and tables out of a database."""

from typing import NamedTuple

from nlk.server.storage.database import Database
from nlk.server.storage.rows import SHEET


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
        return True  # Damaged, so nobody can tell.
    people = sum(person.has_played for person in (*sheet.members, *sheet.former))
    came_back = sheet.evenings > 1 or bool(sheet.evening and sheet.evening.carried_over)
    return bool(sheet.name) or (people > 1 and came_back)
