"""Bots think off the event loop. The more of them are waiting, the less each one thinks."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from nlk.bots import Limits, make_bot
from nlk.bots.guard import choose_safely
from nlk.bots.searching import USUAL_NODES, SearchBot
from nlk.processes import all_cores
from nlk.rules import Move, View

_QUEUE_A_THREAD = 16


class BotPool:
    """The threads on which all tables' bots choose. ``waiting`` counts those busy or queued."""

    def __init__(self) -> None:
        self._threads = min(max(all_cores() - 1, 1), 8)  # One core is the event loop's.
        self._pool = ThreadPoolExecutor(self._threads, "nlk-table-bot")
        self.waiting = 0

    async def choose(self, level: str, view: View) -> Move:
        bot, moves = make_bot(level), view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        ahead = self.waiting // self._threads
        if not isinstance(bot, SearchBot) or ahead >= _QUEUE_A_THREAD:
            return make_bot("greedy").choose(view)  # Quicker than handing it to a thread.
        self.waiting += 1
        try:
            limits = Limits(nodes=USUAL_NODES >> ahead)
            return await asyncio.wrap_future(self._pool.submit(choose_safely, bot, view, limits))
        finally:
            self.waiting -= 1

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
