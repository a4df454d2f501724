"""Bots think off the event loop. Under load they queue, and only a long wait costs them search."""

import asyncio
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor

from nlk import engine
from nlk.bots import built_in_bot
from nlk.bots.searching import USUAL_NODES, SearchBot
from nlk.bots.simple import GreedyBot
from nlk.processes import all_cores
from nlk.rules import View
from nlk.server import limits, metrics
from nlk.server.live.shortfalls import ShortfallLog
from nlk.table.schedule import Chosen

HURRIED_NODES = USUAL_NODES // 10
# The mean wait is that of the last seconds, and of at least this many moves, so that one hiccup at
# a quiet time is not taken for load.
_RECENT_SECONDS, _LEAST_MOVES = 5, 20
# After the server's start, bots wait this long for an engine that only has to be loaded.
_LOADING_SECONDS = 15


class BotPool:
    """The threads on which all tables' bots choose. ``waiting`` counts those busy or queued."""

    def __init__(self) -> None:
        threads = min(max(all_cores() - 1, 1), 8)  # One core is the event loop's.
        self._pool = ThreadPoolExecutor(threads, "nlk-table-bot")
        self.waiting = 0
        self._waits: deque[tuple[float, float]] = deque()  # When each ended, and how long it was.
        self._shortfalls, self._started = ShortfallLog(), time.monotonic()

    @property
    def mean_wait(self) -> float:
        """How many seconds bots have lately queued for a thread."""
        self._forget_old_waits()
        return sum(seconds for _, seconds in self._waits) / max(len(self._waits), _LEAST_MOVES)

    def is_behind(self) -> bool:
        """Whether more tables would soon cost the bots their strength."""
        return self.mean_wait > limits.MAX_BOT_WAIT

    async def choose(self, level: str, view: View) -> Chosen:
        bot = built_in_bot(level)
        if not isinstance(bot, SearchBot) or not bot.needs_engine(view):
            return Chosen(bot.choose(view))  # Quicker than handing it to a thread.
        if not await self._is_engine_loaded():
            return self._replace(view, "the engine is still starting")
        if engine.is_down():
            return self._replace(view, "the engine is down")
        self.waiting += 1
        try:
            thinking = self._pool.submit(_think, bot, view, time.perf_counter())
            chosen, waited = await asyncio.wrap_future(thinking)
        except Exception as error:
            return self._replace(view, f"the engine failed with {error!r}")
        finally:
            self.waiting -= 1
        self._note_wait(waited)
        return self._counted(chosen, "bots had to wait too long for a thread")

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        self._shortfalls.close()

    async def _is_engine_loaded(self) -> bool:
        while not engine.is_ready():
            if time.monotonic() > self._started + _LOADING_SECONDS or not engine.is_compiled():
                return False
            await asyncio.sleep(0.05)
        return True

    def _replace(self, view: View, cause: str) -> Chosen:
        """A table never stalls, so ``greedy`` makes the move."""
        return self._counted(Chosen(GreedyBot().choose(view), "replaced"), cause)

    def _counted(self, chosen: Chosen, cause: str) -> Chosen:
        metrics.BOT_MOVES.labels(chosen.shortfall or "full").inc()
        if chosen.shortfall:
            self._shortfalls.add(chosen.shortfall, cause)
        return chosen

    def _note_wait(self, seconds: float) -> None:
        metrics.BOT_WAIT_SECONDS.observe(seconds)
        self._waits.append((time.monotonic(), seconds))
        self._forget_old_waits()

    def _forget_old_waits(self) -> None:
        since = time.monotonic() - _RECENT_SECONDS
        while self._waits and self._waits[0][0] < since:
            self._waits.popleft()


def _think(bot: SearchBot, view: View, queued_at: float) -> tuple[Chosen, float]:
    """The bot's move, and how long it had waited for this thread."""
    waited = time.perf_counter() - queued_at
    most_nodes = HURRIED_NODES if waited > limits.BOT_PATIENCE else USUAL_NODES
    move, was_capped = bot.choose_within(view, most_nodes)
    return Chosen(move, "weakened" if was_capped else None), waited
