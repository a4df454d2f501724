"""Counting finished deals."""

from dataclasses import replace

from nlk.table.events import DealEnded
from nlk.table.state import PastDeal, Sheet, TallyRow

_DEALS_LISTED = 50
_ROWS_KEPT = 60


def count(sheet: Sheet, ended: DealEnded) -> Sheet:
    """The sheet with this deal in its tally and in its list of past deals."""
    played, rows = ended.round, {row.player: row for row in sheet.tally}
    for index, seat in enumerate(played.seats):
        # Taken out and put back, so that the rows of those who have long gone are dropped first.
        row = rows.pop(seat.player, TallyRow(seat.player, seat.name))
        lost = index == ended.loser
        rows[seat.player] = TallyRow(
            seat.player,
            seat.name,
            deals=row.deals + 1,
            losses=row.losses + lost,
            losses_under_cover=row.losses_under_cover + (lost and index in played.covered_seats),
        )
    loser = None if ended.loser is None else played.seats[ended.loser].name
    listed = PastDeal(played.number, played.replay, loser, played.undos)
    return replace(
        sheet,
        tally=tuple(rows.values())[-_ROWS_KEPT:],
        draws=sheet.draws + (loser is None),
        past=(*sheet.past, listed)[-_DEALS_LISTED:],
    )
