"""What each viewer may see of a table.

Nothing is hidden by deleting it: a field that is not named here does not go out.
"""

from dataclasses import dataclass
from typing import cast

from nlk.display import Played, Scene
from nlk.record import view_to_json
from nlk.table import door, hosting, solo
from nlk.table.codes import is_screen
from nlk.table.messages import (
    Absent,
    DealInfo,
    Door,
    Knocking,
    Known,
    Player,
    Question,
    Score,
    State,
    TableInfo,
)
from nlk.table.people import Request
from nlk.table.seating import next_seats
from nlk.table.shared_scenes import scene_for, steps_since
from nlk.table.standings import evening_info
from nlk.table.state import Table, TallyRow

# With hidden hands, a longer log would do the remembering for the players.
RECENT_MOVES = 8
_ABSENT_LISTED = 20


@dataclass(frozen=True, slots=True)
class Timing:
    """How long this turn has lasted, and how long it may before others can call a bot. Seconds."""

    waited: float
    grace: float


def state_for(table: Table, key: str, timing: Timing, last_sent: Table | None = None) -> State:
    """What the holder of ``key`` sees. It leaves out what they know from ``last_sent``."""
    you = table.member_with_key(key)
    seat = table.seat_of(you)
    is_open = bool(table.deal) and _hands_are_open(table) and not is_screen(key)
    steps = _new_steps(table, last_sent, is_open)
    state: State = {
        "type": "state",
        "version": table.version,
        "table": None if last_sent and last_sent.sheet is table.sheet else table_info(table, key),
        "scene": _scene(table, seat, is_open),
        "steps": steps,
        "waited": round(timing.waited, 2),
        "grace": timing.grace,
        "can_undo": seat is not None and solo.undo_step(table) is not None,
        "timed_out": _timed_out(table, steps),
    }
    if you and you.is_program and table.live_round and table.deal and table.deal.turn == seat:
        state["question"] = cast(Question, view_to_json(table.deal.view))
    return state


def door_for(table: Table, key: str) -> Door:
    """All that someone sees who waits at a locked table. It names none of its people."""
    return Door(type="door", name=table.sheet.name, request=_own_request(table, key))


def _hands_are_open(table: Table) -> bool:
    return table.round.open_hands or table.is_over


def _scene(table: Table, seat: int | None, is_open: bool) -> Scene | None:
    if not table.deal:
        return None
    return scene_for(table.deal.view, seat, is_open, tracker=is_open or table.round.tracker)


def _new_steps(table: Table, last_sent: Table | None, is_open: bool) -> list[Played]:
    if not table.deal:
        return []
    known = last_sent.step if last_sent and table.continues(last_sent) else 0
    forgotten = 0 if is_open else table.step - RECENT_MOVES
    return steps_since(table.deal.view, max(known, forgotten))


def _timed_out(table: Table, steps: list[Played]) -> list[int]:
    if not steps or not table.round.handovers or table.round.played_out_at is not None:
        return []
    return [
        played["step"]
        for at, played in enumerate(steps, table.step - len(steps))
        if table.round.is_handed_over(played["seat"], at)
        and not table.played_by_bot(played["seat"])
    ]


def table_info(table: Table, key: str) -> TableInfo:
    sheet, online, you = table.sheet, table.online, table.member_with_key(key)
    is_host = you is not None and you.id == sheet.host
    absent = [person for person in door.claimable(table) if not table.member(person.id)]
    seats = next_seats(table)
    dealt_in = {seat.player for seat in seats}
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
                face=member.face,
                bot=None,
                online=member.id in online,
                covered=member.is_covered and table.is_playing(member),
                program=member.is_program,
                sitting_out=member.sits_out,
            )
            for member in sheet.members
        ],
        "next_bots": [seat.name for seat in seats if seat.bot],
        "left_out": [member.id for member in sheet.members if member.id not in dealt_in],
        "watchers": table.watchers,
        "deal": _deal_info(table) if sheet.round else None,
        "tally": [_score(row) for row in sheet.tally],
        "draws": sheet.draws,
        "past": sheet.past,
        "name": sheet.name,
        "stands_in_for": sheet.absent_host,
        "season": sheet.season,
        "play_to": sheet.play_to,
        "evening": evening_info(table, sheet.evening) if sheet.evening else None,
        "absent": [
            Absent(id=one.id, name=one.name, face=one.face) for one in absent[:_ABSENT_LISTED]
        ],
        "banned": _banned(table) if is_host else [],
        "requests": [
            _knocking(table, one) for one in sheet.requests if is_host and not one.is_declined
        ],
        "request": _own_request(table, key),
        "screens": sum(presence.screens for presence in sheet.present),
    }


def _banned(table: Table) -> list[Known]:
    people = {player: table.person(player) for player in door.banned_keys(table)}
    return [Known(id=player, name=one.name if one else "") for player, one in people.items()]


def _own_request(table: Table, key: str) -> Knocking | None:
    request = door.request_of(table, key)
    return _knocking(table, request) if request else None


def _knocking(table: Table, request: Request) -> Knocking:
    return Knocking(
        id=request.id,
        kind=request.kind,
        player=request.player,
        name=request.name,
        tag=f"{int(request.id, 16) % 100:02}",
        declined=request.is_declined,
        heard=hosting.can_answer(table),
    )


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
    faces = {person.id: person.face for person in table.people}
    return {
        "number": current.number,
        "seats": [
            Player(
                id=seat.player,
                name=seat.name,
                face=faces.get(seat.player, seat.name),
                bot=seat.bot,
                online=bool(seat.bot) or seat.player in online,
                covered=not seat.bot and table.played_by_bot(index),
                program=seat.player in programs,
                sitting_out=False,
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
