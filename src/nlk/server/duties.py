"""What the server does by itself at a table, and when: bots, timers, cover and the host's role."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from nlk.rules import Collecting
from nlk.server.table import Pace, Table

GRACE = 20.0
CUT_SECONDS = 2.0
_SECONDS_A_MOVE: dict[Pace, float] = {"slow": 1.5, "normal": 0.8, "fast": 0.4, "instant": 0}
_BOTS_ALONE = 0.06


class Task(Enum):
    CUT = auto()
    MOVE = auto()
    COVER = auto()
    PASS_HOST = auto()


class Duty(NamedTuple):
    due: float
    task: Task


@dataclass
class Clock:
    """Since when a table has waited. It is not stored: time with no server counts for nobody."""

    grace: float = GRACE
    turn_began: float = 0
    away_since: dict[str, float] = field(default_factory=dict)
    _waiting_for: object = None

    def observe(self, table: Table, now: float) -> None:
        online, sheet = table.online, table.sheet
        by_bot = table.deal and table.played_by_bot(table.deal.turn)
        dealt, attended = table.deal is not None, bool(sheet.present)
        waiting_for = table.place, dealt, attended, by_bot, sheet.paused, sheet.settings.timer
        if waiting_for != self._waiting_for:
            self._waiting_for, self.turn_began = waiting_for, now
        # When everyone drops at once, the first one back must not find the others' grace used up.
        since = self.away_since if online else {}
        away = [member.id for member in sheet.members if online and member.id not in online]
        self.away_since = {member: since.get(member, now) for member in away}


def next_duty(table: Table, clock: Clock) -> Duty | None:
    return min(_duties(table, clock), key=lambda duty: duty.due, default=None)


def _duties(table: Table, clock: Clock) -> Iterator[Duty]:
    sheet, current, deal = table.sheet, table.live_round, table.deal
    online = table.online if clock.away_since else ()
    if sheet.host in clock.away_since and any(
        m.id in online and not m.program for m in sheet.members
    ):
        yield Duty(clock.away_since[sheet.host] + clock.grace, Task.PASS_HOST)
    if not current or sheet.paused or not sheet.present:
        return
    beat = _SECONDS_A_MOVE[sheet.settings.pace]
    if not deal:
        by_bot = table.played_by_bot(current.cutter)
        yield Duty(clock.turn_began + (beat if by_bot else CUT_SECONDS), Task.CUT)
    elif table.played_by_bot(deal.turn):
        yield Duty(clock.turn_began + _bot_delay(table, beat), Task.MOVE)
    else:
        if sheet.settings.timer:
            yield Duty(clock.turn_began + sheet.settings.timer, Task.MOVE)
        if (away := clock.away_since.get(current.seats[deal.turn].player)) is not None:
            yield Duty(away + clock.grace, Task.COVER)


def _bot_delay(table: Table, beat: float) -> float:
    """Long enough to take in the last move."""
    assert table.deal
    assert table.sheet.round
    position, steps = table.deal.position, table.deal.view.steps
    if isinstance(position, Collecting):
        return beat * (0.8 if position.drawn else 0.5) if steps else beat * 1.5
    seats, online = table.sheet.round.seats, table.online
    if not any(
        seats[seat].player in online or not table.played_by_bot(seat) for seat in position.holders
    ):
        return min(beat, _BOTS_ALONE)
    return beat * (3 if not steps or steps[-1].began_shedding else 2 if steps[-1].set_aside else 1)
