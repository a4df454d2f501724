"""Runs a room's schedule: it sleeps until the next task is due, and then makes that change."""

import asyncio
import logging
import time

from nlk.server.live.bot_pool import BotPool
from nlk.server.live.coach_queue import CoachQueue
from nlk.server.live.process import Process
from nlk.server.live.room import Room
from nlk.server.storage import StorageError
from nlk.table import coaching, schedule, solo
from nlk.table.refusals import Refused
from nlk.table.schedule import Chosen, Scheduled
from nlk.table.state import Table

log = logging.getLogger(__name__)

_RETRY_SECONDS = 1.0


class Scheduler:
    """Of the processes that serve a table, the one that came first runs its bots and timers."""

    def __init__(self, room: Room, process: Process, bots: BotPool, coach: CoachQueue) -> None:
        self._room, self._process, self._bots, self._coach = room, process, bots, coach
        self._timer: asyncio.TimerHandle | None = None
        self._is_busy = self._is_stopped = False
        room.on_change = self._plan

    def stop(self) -> None:
        self._is_stopped = True
        self._plan()

    def _plan(self, earliest: float = 0) -> None:
        if self._timer:
            self._timer.cancel()
        room = self._room
        if self._is_busy or self._is_stopped or room.is_deleted:
            return
        if room.table.first_process == self._process.id and (
            scheduled := schedule.next_task(room.table, room.clock)
        ):
            delay = max(scheduled.due - schedule.THINKING_SECONDS - time.monotonic(), earliest)
            self._timer = asyncio.get_running_loop().call_later(delay, self._wake, scheduled)

    def _wake(self, scheduled: Scheduled) -> None:
        self._is_busy = True
        self._process.spawn(self._run(scheduled, self._room.table))

    async def _run(self, scheduled: Scheduled, seen: Table) -> None:
        """If the table changes meanwhile, the result is dropped and the next task planned anew."""
        rest = _RETRY_SECONDS
        try:
            change = await schedule.outcome(seen, scheduled.task, self._choose)
            await asyncio.sleep(scheduled.due - time.monotonic())
            await self._room.change(change)
            rest = 0
        except (Refused, StorageError):
            pass  # Everyone is told by the rooms' sweep when storage fails.
        except Exception:
            log.exception("A table's task failed, and will be tried again.")
        self._is_busy = False
        self._plan(rest)

    async def _choose(self, table: Table) -> Chosen:
        assert table.deal
        if solo.is_solvers_turn(table):
            return Chosen(await self._coach.run(table.code, coaching.solving(table.deal.view)))
        return await self._bots.choose(schedule.level_on_move(table), table.deal.view)
