"""Runs a room's schedule: it sleeps until the next task is due, and then makes that change.

Of the tabs that show a table, the one that changed it last runs its bots. The others wait a little
longer for each task, so they take over by themselves if that tab is closed or frozen. If two try at
once, the store takes the change of only one.
"""

import asyncio
import logging
import time
from contextlib import suppress
from functools import partial

from nlk.api.problems import refusal_of
from nlk.bots import built_in_bot
from nlk.bots.searching import SearchBot
from nlk.device.refusals import DeviceRefusal
from nlk.device.room import Room
from nlk.table import schedule, solo
from nlk.table.refusals import Refused
from nlk.table.schedule import Chosen, Scheduled
from nlk.table.state import Table

log = logging.getLogger(__name__)

TAKE_OVER_SECONDS = 2.0
RETRY_SECONDS = 5.0


async def keep_schedule(room: Room) -> None:
    """Runs until the table is deleted."""
    changed = asyncio.Event()
    room.on_change = changed.set
    earliest = 0.0
    while not room.is_deleted:
        changed.clear()
        if not (scheduled := schedule.next_task(room.table, room.clock)):
            await changed.wait()
            continue
        head_start = schedule.THINKING_SECONDS if room.is_ours else -TAKE_OVER_SECONDS
        with suppress(TimeoutError):
            async with asyncio.timeout(
                max(scheduled.due - head_start, earliest) - time.monotonic()
            ):
                await changed.wait()
        earliest = 0
        if not changed.is_set() and (refusal := await _attempt(room, scheduled)):
            room.send(refusal_of(refusal))
            earliest = time.monotonic() + RETRY_SECONDS


async def _attempt(room: Room, scheduled: Scheduled) -> Refused | None:
    """Why the task could not be done, if so. The table must never just seem stuck."""
    try:
        await _run(room, scheduled)
    except Refused as refusal:
        return refusal
    except Exception:
        log.exception("A table's task failed, and will be tried again.")
        return Refused(DeviceRefusal.NO_ENGINE)
    return None


async def _run(room: Room, scheduled: Scheduled) -> None:
    change = await schedule.outcome(room.table, scheduled.task, partial(_choose, room))
    await asyncio.sleep(scheduled.due - time.monotonic())
    await room.change(change)


async def _choose(room: Room, table: Table) -> Chosen:
    assert table.deal
    view, bot = table.deal.view, built_in_bot(schedule.level_on_move(table))
    is_solvers = solo.is_solvers_turn(table)
    if is_solvers or (isinstance(bot, SearchBot) and bot.needs_engine(view)):
        await room.start_engine()
    return Chosen(solo.solvers_move(view) if is_solvers else bot.choose(view))
