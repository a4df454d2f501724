"""From schema version 1 to 2: a table's tally becomes its first evening, and its rows people.

The tally's counts are taken as they are. Fair shares, and whose seat was whose, were not kept, and
are worked out from the records that are still there.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

from nlk.record.text_reader import TextReader
from nlk.server.storage import rows
from nlk.table.evenings import IDLE_SECONDS
from nlk.table.names import BOT_NAMES
from nlk.table.people import Member
from nlk.table.results import WHOLE_LOSS, Evening, Lineup, Row
from nlk.table.state import PastDeal, Sheet, TallyRow


def carry_over(sql: rows.Execute) -> None:
    for (code,) in sql("SELECT code FROM tables").fetchall():
        found = sql("SELECT sheet, changed FROM tables WHERE code = ?", code).fetchone()
        # A damaged table did not open before either, and must not hold up the others.
        with suppress(ValueError, TypeError):
            text, changed = found
            sheet = _with_people(rows.SHEET.validate_json(text))
            if sheet.tally:
                sheet = _with_results(sql, code, sheet, changed)
            sql("UPDATE tables SET sheet = ? WHERE code = ?", rows.sheet_json(sheet), code)


def _with_people(sheet: Sheet) -> Sheet:
    seats = sheet.round.seats if sheet.round else ()
    played = {row.player: row.name for row in sheet.tally if row.player not in BOT_NAMES}
    played |= {seat.player: seat.name for seat in seats if not seat.bot}
    members = tuple(
        replace(member, has_played=member.id in played, is_regular=member.id in played)
        for member in sheet.members
    )
    names = {member.id: member.name for member in members}
    former = tuple(
        Member(player, "", name, has_played=True, is_regular=True)
        for player, name in played.items()
        if player not in names
    )
    return replace(sheet, members=members, former=former)


def _with_results(sql: rows.Execute, code: str, sheet: Sheet, changed: int) -> Sheet:
    lineups, times = {}, []
    query = "SELECT number, ended, record FROM deals WHERE code = ? ORDER BY number"
    for number, ended, record in sql(query, code).fetchall():
        if not isinstance(number, int) or not isinstance(ended, int):
            continue
        times.append(ended)
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            lineups[number] = _lineup(record)
    lineups = _with_players(lineups, sheet)
    for number, lineup in lineups.items():
        rows.insert_lineup(sql, code, number, lineup)
    evening = _evening(sheet, list(lineups.values()), times or [changed])
    if evening.ending:
        rows.insert_evening(sql, code, evening)
    names = {member.id: member.name for member in sheet.members}
    return replace(
        sheet,
        tally=tuple(replace(row, name=names.get(row.player, row.name)) for row in sheet.tally),
        past=tuple(_past(deal, lineups.get(deal.number)) for deal in sheet.past),
        evenings=1,
        evening=evening,
    )


def _lineup(record: str) -> Lineup:
    """Only the tags are read, since replaying every move would make the upgrade take minutes."""
    lines = record.removesuffix("\n").split("\n")
    document = TextReader([*lines[: lines.index("Moves:")], lines[-1]], 0).document
    seats, [deal] = document["players"], document["deals"]
    loser = deal["result"]["loser"]
    if loser not in (None, *range(len(seats))):
        raise ValueError("the loser has no seat")
    return Lineup(
        evening=1,
        players=tuple(seat["name"] if "bot" in seat else "" for seat in seats),
        names=tuple(seat["name"] for seat in seats),
        loser=loser,
        undos=deal.get("undos", 0),
    )


def _with_players(lineups: dict[int, Lineup], sheet: Sheet) -> dict[int, Lineup]:
    """Give each person's seat to a row of the tally, going back from the latest deal.

    A row has the name of its latest deal, and can own no more seats than it counts. A seat under
    another name is given only if a single row could be its owner.
    """
    people = [row for row in reversed(sheet.tally) if row.player not in BOT_NAMES]
    unplaced = Counter({row.player: row.deals for row in people})
    players = {number: list(lineup.players) for number, lineup in lineups.items()}
    for by_name in (True, False):
        for number in sorted(lineups, reverse=True):
            seats = players[number]
            for seat, name in enumerate(lineups[number].names):
                free = [row for row in people if unplaced[row.player] and row.player not in seats]
                fitting = [row for row in free if row.name == name] if by_name else free
                if not seats[seat] and fitting and (by_name or len(fitting) == 1):
                    seats[seat] = fitting[0].player
                    unplaced[seats[seat]] -= 1
    return {number: replace(lineups[number], players=tuple(players[number])) for number in lineups}


def _evening(sheet: Sheet, lineups: list[Lineup], times: list[int]) -> Evening:
    """A tally of one sitting goes on as tonight's, until it lapses as any evening does."""
    deals = sheet.draws + sum(row.losses for row in sheet.tally)
    has_breaks = any(later - earlier >= IDLE_SECONDS for earlier, later in pairwise(times))
    carried_over = has_breaks or len(times) < deals
    # Where a record is gone, a deal is taken to be like the table's average.
    latest_size = len(sheet.round.seats) if sheet.round else sheet.settings.seats
    sizes = [len(lineup.players) for lineup in lineups] or [latest_size]
    usual = fmean(WHOLE_LOSS / size for size in sizes) * (1 - sheet.draws / max(deals, 1))
    return Evening(
        number=1,
        season=1,
        began=min(times),
        last_played=max(times),
        ending="idle" if carried_over else None,
        deals=deals,
        draws=sheet.draws,
        rows=tuple(_row(row, lineups, usual) for row in sheet.tally),
        carried_over=carried_over,
    )


def _row(row: TallyRow, lineups: list[Lineup], usual_parts: float) -> Row:
    own = [lineup for lineup in lineups if row.player in lineup.players][-row.deals :]
    known = sum(WHOLE_LOSS // len(lineup.players) for lineup in own if lineup.loser is not None)
    return Row(
        row.player,
        row.name,
        is_bot=row.player in BOT_NAMES,
        deals=row.deals,
        losses=row.losses,
        losses_under_cover=row.losses_under_cover,
        fair_parts=known + round((row.deals - len(own)) * usual_parts),
    )


def _past(deal: PastDeal, lineup: Lineup | None) -> PastDeal:
    loser = lineup.players[lineup.loser] if lineup and lineup.loser is not None else None
    return replace(deal, evening=1, loser_id=loser or None)
