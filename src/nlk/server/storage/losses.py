"""Naming the deals that damage has taken, in the same words for every command."""

from collections.abc import Iterator
from contextlib import suppress

from nlk.server.storage.database import Database
from nlk.server.storage.interface import Damaged
from nlk.server.storage.reading import DamagedRow, check_record
from nlk.server.storage.rows import Row

NO_RECORD = "its record is missing"
UNKNOWN_LOSSES = "more deals may be lost: the list of them cannot be read"


class FoundDeals:
    """The deals that could be read, to hold against those that the database knows of."""

    def __init__(self) -> None:
        self.replays, self._places = set[object](), set[Row]()

    def add(self, row: Row) -> None:
        replay, code, number, *_ = row
        self.replays.add(replay)
        self._places.add((code, number))

    def losses(self, database: Database) -> Iterator[Damaged]:
        """Those that an index or a lineup knows of. Call this in a transaction."""
        for (replay,) in database.rows("SELECT replay FROM deals ORDER BY replay"):
            if replay not in self.replays:
                yield DamagedRow("deals", (replay,), "its row is lost")
        if "lineups" in database.table_names():
            with suppress(Damaged):  # A lost lineup costs no deal.
                yield from (one for one in missing_records(database) if one.key not in self._places)

    def losses_after_salvage(self, database: Database) -> Iterator[Damaged]:
        try:
            with database.transaction(snapshot=True):
                yield from self.losses(database)
        except Damaged:
            yield Damaged(UNKNOWN_LOSSES)


def lost_deals(database: Database) -> Iterator[Damaged]:
    """Those that cannot be read by any means, or only in part."""
    found = FoundDeals()
    with suppress(Damaged), database.transaction(snapshot=True):
        for row in database.rows("SELECT * FROM deals"):
            found.add(row)
        yield from found.losses(database)
        return
    for name, row in database.salvage():
        if name == "deals" and row[0] not in found.replays:
            found.add(row)
            replay, _, number, _, record = row
            try:
                check_record(replay, number, record)
            except DamagedRow as damage:
                yield damage
    yield from found.losses_after_salvage(database)


def missing_records(database: Database) -> Iterator[DamagedRow]:
    """Pruning takes a deal's lineup with its record, so a lineup that is left alone is damage."""
    unrecorded = "SELECT code, number FROM lineups EXCEPT SELECT code, number FROM deals"
    for key in database.rows(unrecorded):
        yield DamagedRow("lineups", key, NO_RECORD)
