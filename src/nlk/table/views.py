"""What each viewer may see of a table.

Nothing is hidden by deleting it: a field that is not named here does not go out.
"""

from collections.abc import Container
from dataclasses import dataclass
from typing import cast

from nlk.display import ALL_SEATS, Played, Scene, scene, steps_after
from nlk.record import view_to_json
from nlk.table import solo
from nlk.table.messages import DealInfo, Player, Question, Score, State, TableInfo
from nlk.table.seating import next_seats
from nlk.table.state import Member, Table, TallyRow

# With hidden hands, a longer log would do the remembering for the players.
RECENT_MOVES = 8


@dataclass(frozen=True, slots=True)
class Timing:
    """How long this turn has lasted, and how long it may before others can call a bot. Seconds."""

    waited: float
    grace: float


def state_for(table: Table, key: str, timing: Timing, last_sent: Table | None = None) -> State:
    """What the holder of ``key`` sees. It leaves out what they know from ``last_sent``."""
    you = table.member_with_key(key)
    seat = table.seat_of(you)
    state: State = {
        "type": "state",
        "version": table.version,
        "table": None if last_sent and last_sent.sheet is table.sheet else table_info(table, you),
        "scene": _scene(table, seat),
        "steps": _new_steps(table, last_sent),
        "waited": round(timing.waited, 2),
        "grace": timing.grace,
        "can_undo": seat is not None and solo.undo_step(table) is not None,
    }
    if you and you.is_program and table.live_round and table.deal and table.deal.turn == seat:
        state["question"] = cast(Question, view_to_json(table.deal.view))
    return state


def _hands_are_open(table: Table) -> bool:
    return table.round.open_hands or table.is_over


def _scene(table: Table, seat: int | None) -> Scene | None:
    if not table.deal:
        return None
    is_open = _hands_are_open(table)
    shown: Container[int] = ALL_SEATS if is_open else () if seat is None else (seat,)
    return scene(table.deal.view, shown, tracker=is_open or table.round.tracker)


def _new_steps(table: Table, last_sent: Table | None) -> list[Played]:
    if not table.deal:
        return []
    known = last_sent.step if last_sent and table.continues(last_sent) else 0
    forgotten = 0 if _hands_are_open(table) else table.step - RECENT_MOVES
    return steps_after(table.deal.view, max(known, forgotten))


def table_info(table: Table, you: Member | None) -> TableInfo:
    sheet, online = table.sheet, table.online
    return {
        "code": table.code,
        "you": you.id if you else None,
        "seat": table.seat_of(you),
        "host": sheet.host,
        "settings": sheet.settings,
        "locked": sheet.locked,
        "paused": sheet.paused,
        "hints": table.hints_allowed,
        "members": [
            Player(
                id=member.id,
                name=member.name,
                bot=None,
                online=member.id in online,
                covered=member.is_covered,
                program=member.is_program,
            )
            for member in sheet.members
        ],
        "next_bots": [seat.name for seat in next_seats(table) if seat.bot],
        "watchers": table.watchers,
        "deal": _deal_info(table) if sheet.round else None,
        "tally": [_score(row) for row in sheet.tally],
        "draws": sheet.draws,
        "past": sheet.past,
    }


def _score(row: TallyRow) -> Score:
    return Score(
        player=row.player,
        name=row.name,
        deals=row.deals,
        losses=row.losses,
        covered=row.losses_under_cover,
    )


def _deal_info(table: Table) -> DealInfo:
    current, online = table.round, table.online
    programs = {member.id for member in table.sheet.members if member.is_program}
    return {
        "number": current.number,
        "seats": [
            Player(
                id=seat.player,
                name=seat.name,
                bot=seat.bot,
                online=bool(seat.bot) or seat.player in online,
                covered=not seat.bot and table.played_by_bot(index),
                program=seat.player in programs,
            )
            for index, seat in enumerate(current.seats)
        ],
        "dealer": current.dealer,
        "cutter": current.cutter,
        "cards": len(current.deck.split()),
        "rules": current.rules,
        "open_hands": current.open_hands,
        "tracker": current.tracker,
        "among_bots": table.among_bots,
        "undos": current.undos,
        "playing_out": solo.is_playing_out(table),
        "hash": current.hash,
        "abandoned": current.abandoned,
        "replay": current.replay if table.is_over else None,
    }
