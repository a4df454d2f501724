"""Results as players see them: ranked by losses against fair share, under today's names."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from nlk.table.messages import EveningInfo, Standing
from nlk.table.people import Member
from nlk.table.results import WHOLE_LOSS, Evening, Row, summed
from nlk.table.state import Table


def of_season(table: Table, stored: Iterable[Evening], season: int) -> list[Evening]:
    """A season's evenings, oldest first: those that storage has, and the one on the sheet."""
    latest = [table.sheet.evening] if table.sheet.evening else []
    by_number = {one.number: one for one in (*stored, *latest) if one.season == season}
    return [by_number[number] for number in sorted(by_number)]


def standings(table: Table, evenings: Sequence[Evening]) -> list[Standing]:
    """One row a person over these evenings, the best first."""
    owners = {old_id: person for person in table.people for old_id in person.ids}

    def as_today(row: Row) -> Row:
        owner = owners.get(row.player)
        return replace(row, player=owner.id, name=owner.name) if owner else row

    rows = [row for evening in evenings for row in summed(map(as_today, evening.rows))]
    attended = Counter(row.player for row in rows)
    totals = (_standing(row, attended[row.player], owners.get(row.player)) for row in summed(rows))
    return sorted(totals, key=_rank)


def evening_info(table: Table, evening: Evening) -> EveningInfo:
    tally = standings(table, [evening])
    losers, winners = _result(tally) if evening.ending else ([], [])
    return EveningInfo(
        number=evening.number,
        season=evening.season,
        began=evening.began,
        ended=evening.last_played if evening.ending else None,
        ending=evening.ending,
        play_to=evening.play_to,
        deals=evening.deals,
        draws=evening.draws,
        carried_over=evening.carried_over,
        tally=tally,
        losers=losers,
        winners=winners,
    )


def _standing(row: Row, evenings: int, person: Member | None) -> Standing:
    return Standing(
        player=row.player,
        name=row.name,
        face=person.face if person else row.name,
        bot=row.is_bot,
        evenings=evenings,
        deals=row.deals,
        losses=row.losses,
        covered=row.losses_under_cover,
        fair=round(row.fair_parts / WHOLE_LOSS, 4),
        share=round(row.losses * WHOLE_LOSS / row.fair_parts, 4) if row.fair_parts else None,
    )


def _rank(row: Standing) -> tuple[bool, float, float, str]:
    """Of two equal shares, the one that has held up over more deals comes first."""
    return row["share"] is None, row["share"] or 0, -row["fair"], row["name"]


def _result(tally: list[Standing]) -> tuple[list[str], list[str]]:
    """Whoever lost most often loses the evening. Of the other people, the best share wins it."""
    most = max((row["losses"] for row in tally), default=0)
    losers = [row["player"] for row in tally if most and row["losses"] == most]
    others = [row for row in tally if row["fair"] and not (row["bot"] or row["player"] in losers)]
    return losers, [row["player"] for row in others if row["share"] == others[0]["share"]]
