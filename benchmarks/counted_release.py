"""The first release's ``nlk``, with the two metrics of bots' strength that later ones have.

``python counted_release.py MODE serve``. In the mode ``halving`` it plays as it was released: a bot
halves its search for each one ahead of it. In ``queueing`` each waits for its whole search instead.
"""

import importlib
import runpy
import sys
import time
from typing import Any

from prometheus_client import Counter, Summary


def count_the_bots(is_queueing: bool) -> None:
    thinking: Any = importlib.import_module("nlk.server.thinking")
    moves = Counter("nlk_bot_moves", "", ["strength"])
    waits = Summary("nlk_bot_wait_seconds", "")
    choose, start = thinking.Thinkers.choose, thinking.Thinkers.__init__
    whole = thinking.Limits(nodes=thinking.USUAL_NODES)
    if is_queueing:
        thinking._QUEUE_A_THREAD = 10**6

    def think(queued_at: float, bot: Any, view: Any, limits: Any) -> Any:
        waits.observe(time.monotonic() - queued_at)
        limits = whole if is_queueing else limits
        moves.labels("full" if limits == whole else "weakened").inc()
        return thinking.choose_safely(bot, view, limits)

    def start_counting(self: Any) -> None:
        start(self)
        submit = self._pool.submit
        self._pool.submit = lambda _choose, *given: submit(think, time.monotonic(), *given)

    async def choose_counting(self: Any, level: str, view: Any) -> Any:
        is_overrun = self.waiting // self._threads >= thinking._QUEUE_A_THREAD
        if is_overrun and len(view.legal_moves()) > 1:
            moves.labels("replaced").inc()
        return await choose(self, level, view)

    thinking.Thinkers.__init__, thinking.Thinkers.choose = start_counting, choose_counting


if __name__ == "__main__":
    count_the_bots(is_queueing=sys.argv.pop(1) == "queueing")
    runpy.run_module("nlk", run_name="__main__")
