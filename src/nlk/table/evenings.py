"""Evenings and seasons: when they begin and end."""

from dataclasses import replace

from nlk.table import results
from nlk.table.events import DealEnded, EveningEnded
from nlk.table.results import WHOLE_LOSS, Evening, EveningEnding, Row, summed
from nlk.table.state import Table

# Longer than any break for dinner, shorter than a night's sleep, and the same in every time zone.
IDLE_SECONDS = 6 * 3600


def tonight(table: Table) -> Evening | None:
    """The evening that is under way."""
    evening = table.sheet.evening
    return evening if evening and not evening.ending else None


def lapse(table: Table) -> Table:
    """End an evening at which nobody has played for hours."""
    evening = tonight(table)
    is_idle = evening and results.now() - evening.last_played >= IDLE_SECONDS
    return end(table, "idle") if is_idle else table


def end(table: Table, ending: EveningEnding) -> Table:
    """The evening stays on the sheet, as its result, until the next deal."""
    if not (evening := tonight(table)):
        return table
    ended = replace(evening, ending=ending)
    return replace(table.with_sheet(evening=ended), events=(*table.events, EveningEnded(ended)))


def go_on(table: Table) -> Table:
    """A deal is about to start: put the last result away, or keep tonight from lapsing."""
    table = lapse(table)
    evening = tonight(table)
    return table.with_sheet(evening=evening and replace(evening, last_played=results.now()))


def new_season(table: Table) -> Table:
    return end(table, "host").with_sheet(season=table.sheet.season + 1)


def begin(table: Table) -> Table:
    """Begin an evening unless one is under way. Only a finished deal does, so none is empty."""
    if tonight(table := lapse(table)):
        return table
    number, now = table.sheet.evenings + 1, results.now()
    return table.with_sheet(evenings=number, evening=Evening(number, table.sheet.season, now, now))


def count(table: Table, ended: DealEnded) -> Table:
    """Add a deal to tonight's tally, which may end the evening."""
    evening = tonight(table)
    assert evening
    evening = replace(
        evening,
        last_played=results.now(),
        deals=evening.deals + 1,
        draws=evening.draws + (ended.loser is None),
        rows=summed((*evening.rows, *rows_for(ended))),
    )
    return end_at_target(table.with_sheet(evening=evening))


def play_to(table: Table, losses: int) -> Table:
    return end_at_target(lapse(table).with_sheet(play_to=losses))


def end_at_target(table: Table) -> Table:
    """Call this whenever losses or the target change. A deal under way is played out first."""
    evening, target = tonight(table), table.sheet.play_to
    if not evening or table.live_round:
        return table
    table = table.with_sheet(evening=replace(evening, play_to=target))
    is_reached = target and any(row.losses >= target for row in evening.rows)
    return end(table, "target") if is_reached else table


def rows_for(ended: DealEnded) -> list[Row]:
    """What a deal adds for each player who was there. They share a loss only if it is counted."""
    played = ended.round
    there = [index for index in range(len(played.seats)) if index not in played.unseen_seats]
    return [
        Row(
            seat.player,
            seat.name,
            is_bot=bool(seat.bot),
            deals=1,
            losses=int(index == ended.loser),
            losses_under_cover=int(index == ended.loser and index in played.covered_seats),
            fair_parts=WHOLE_LOSS // len(there) if ended.loser in there else 0,
        )
        for index, seat in enumerate(played.seats)
        if index in there
    ]
