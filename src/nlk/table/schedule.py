"""What a table does by itself, and when: cuts, bots' moves, timers, cover and the host's role."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal, NamedTuple

from nlk.rules import Move
from nlk.table import dealing, hosting, pace, seating, solo
from nlk.table.settings import Level
from nlk.table.state import Change, Table

GRACE = 20.0  # Seconds for which a table waits for someone who has gone.
CUT_SECONDS = 2.0
# A bot starts to think this much before its move is due. So thinking adds nothing to the wait, and
# a forced move comes no sooner than any other.
THINKING_SECONDS = 0.05


class Task(Enum):
    CUT = auto()
    MOVE = auto()
    COVER = auto()
    STAND_IN = auto()


class Scheduled(NamedTuple):
    due: float
    task: Task


# How a server's bot can fall short of its level: it searched less, or ``greedy`` moved for it.
Shortfall = Literal["weakened", "replaced"]


class Chosen(NamedTuple):
    move: Move
    shortfall: Shortfall | None = None


@dataclass
class Clock:
    """Since when a table has waited, in the seconds of whatever clock its caller reads.

    It is not stored: time with no server counts for nobody.
    """

    grace: float = GRACE
    turn_began: float = 0
    away_since: dict[str, float] = field(default_factory=dict)
    _waiting_for: object = None

    def observe(self, table: Table, now: float) -> None:
        """Call this with every new state of the table."""
        online, sheet = table.online, table.sheet
        by_bot = table.deal and table.played_by_bot(table.deal.turn)
        waiting_for = (
            (table.deal_number, table.undos, table.step, table.deal is not None),
            (table.is_attended, by_bot, sheet.paused, sheet.settings.timer),
        )
        if waiting_for != self._waiting_for:
            self._waiting_for, self.turn_began = waiting_for, now
        # When everyone drops at once, the first one back must not find the others' grace used up.
        since = self.away_since if online else {}
        away = [member.id for member in sheet.members if online and member.id not in online]
        self.away_since = {member: since.get(member, now) for member in away}


def next_task(table: Table, clock: Clock) -> Scheduled | None:
    """What is due first, unless the table changes before then."""
    return min(_tasks(table, clock), key=lambda scheduled: scheduled.due, default=None)


async def outcome(seen: Table, task: Task, choose: Callable[[Table], Awaitable[Chosen]]) -> Change:
    """Do a task, with ``choose`` for bots' moves. The change is void if the table has moved on."""
    done = seen if task is Task.MOVE else perform(seen, task)
    while task is Task.MOVE and (done is seen or moves_again(seen, done)):
        done = play_bot_move(done, *await choose(done))
    return lambda table: done if table is seen else table


def perform(table: Table, task: Task) -> Table:
    """Do any task but a move, which a bot has to choose first: see :func:`play_bot_move`."""
    if task is Task.CUT:
        return dealing.cut(table)
    if task is Task.STAND_IN:
        return hosting.lend(table)
    assert task is Task.COVER
    assert table.deal
    member = table.member(table.round.seats[table.deal.turn].player)
    return seating.cover(table, member) if member else table


def level_on_move(table: Table) -> Level:
    """The level of the bot that is to choose, for its own seat or for a person's."""
    assert table.deal
    return table.round.seats[table.deal.turn].bot or table.sheet.settings.level


def play_bot_move(table: Table, move: Move, shortfall: Shortfall | None = None) -> Table:
    assert table.deal
    covering = not table.round.seats[table.deal.turn].bot and not solo.is_solvers_turn(table)
    if shortfall == "weakened":
        table = table.with_round(weakened_steps=(*table.round.weakened_steps, table.step))
    elif shortfall == "replaced":
        table = table.with_round(replaced_steps=(*table.round.replaced_steps, table.step))
    return dealing.play(table, move, covering)


def moves_again(saved: Table, table: Table) -> bool:
    """Whether bots go on before ``table`` is saved, having moved on from ``saved``."""
    return table.step - saved.step < pace.moves_at_once(table)


def _tasks(table: Table, clock: Clock) -> Iterator[Scheduled]:
    sheet, current, deal = table.sheet, table.live_round, table.deal
    if sheet.host in clock.away_since and hosting.is_needed(table) and hosting.stand_in(table):
        yield Scheduled(clock.away_since[sheet.host] + clock.grace, Task.STAND_IN)
    if not current or sheet.paused or not table.is_attended:
        return
    if not deal:
        delay = pace.before_cut(table) if table.played_by_bot(current.cutter) else CUT_SECONDS
        yield Scheduled(clock.turn_began + delay, Task.CUT)
    elif table.played_by_bot(deal.turn) or solo.is_playing_out(table):
        yield Scheduled(clock.turn_began + pace.before_move(table), Task.MOVE)
    else:
        if sheet.settings.timer:
            yield Scheduled(clock.turn_began + sheet.settings.timer, Task.MOVE)
        if (away := clock.away_since.get(current.seats[deal.turn].player)) is not None:
            yield Scheduled(away + clock.grace, Task.COVER)
