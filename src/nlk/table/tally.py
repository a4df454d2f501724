"""The running tally of all a table's deals, and its list of the latest.

Both go out with the table's state, so both are capped. A season is counted from its evenings.
"""

from dataclasses import replace
from typing import Any

from nlk.table.evenings import rows_for
from nlk.table.events import DealEnded
from nlk.table.people import Member
from nlk.table.results import summed
from nlk.table.state import PastDeal, Sheet, Table, TallyRow

_DEALS_LISTED = 50
_ROWS_KEPT = 60


def count(sheet: Sheet, ended: DealEnded) -> Sheet:
    """The sheet with this deal in its tally and in its list of past deals."""
    played = ended.round
    added = [
        TallyRow(row.player, row.name, row.deals, row.losses, row.losses_under_cover)
        for row in rows_for(ended)
    ]
    listed = PastDeal(played.number, played.replay, None, played.undos, ended.evening)
    if ended.loser is not None:
        loser = played.seats[ended.loser]
        listed = replace(listed, loser=loser.name, loser_id=loser.player)
    return replace(
        sheet,
        tally=_summed([*sheet.tally, *added])[-_ROWS_KEPT:],
        draws=sheet.draws + (ended.loser is None),
        past=(*sheet.past, listed)[-_DEALS_LISTED:],
    )


def credit(table: Table, person: Member) -> Table:
    """Put all that stands under any of a person's ids in one row, with their present name."""
    sheet, ids = table.sheet, person.ids
    own: dict[str, Any] = {"player": person.id, "name": person.name}
    tally = [replace(row, **own) if row.player in ids else row for row in sheet.tally]
    past = tuple(
        replace(deal, loser=person.name, loser_id=person.id) if deal.loser_id in ids else deal
        for deal in sheet.past
    )
    table = table.with_sheet(tally=_summed(tally), past=past)
    if evening := sheet.evening:
        rows = summed(replace(row, **own) if row.player in ids else row for row in evening.rows)
        table = table.with_sheet(evening=replace(evening, rows=rows))
    if sheet.round:
        seats = list(sheet.round.seats)
        # In a finished deal both rows may have had a seat. Only one can be the person's.
        theirs = (at for one in ids for at, seat in enumerate(seats) if seat.player == one)
        if (index := next(theirs, None)) is not None:
            seats[index] = replace(seats[index], **own)
        table = table.with_round(seats=tuple(seats))
    return table


def _summed(rows: list[TallyRow]) -> tuple[TallyRow, ...]:
    """One row a player, in the place of their last: so those long gone are dropped first."""
    totals: dict[str, TallyRow] = {}
    for row in rows:
        before = totals.pop(row.player, TallyRow(row.player, row.name))
        totals[row.player] = replace(
            row,
            deals=before.deals + row.deals,
            losses=before.losses + row.losses,
            losses_under_cover=before.losses_under_cover + row.losses_under_cover,
        )
    return tuple(totals.values())
