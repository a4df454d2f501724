"""When the server collects garbage. A full collection stops every table, so it must be rare.

Reference counting frees nearly everything: what a closed socket leaves in cycles is five objects.
"""

import asyncio
import gc
import math
import sys

from nlk.server.metrics import FULL_COLLECTION_SECONDS

CHECK_SECONDS = 300
_GROWTH = 2
_TICK_SECONDS = 0.1  # Uvicorn's.
_SOCKETS_A_STEP, _MOST_STEPS = 400, 10


class Collector:
    """Takes over the timing of full collections from Python."""

    def __init__(self) -> None:
        self._checked_at = -math.inf
        self._blocks = 0  # In use after the last full collection.
        gc.set_threshold(*gc.get_threshold()[:2], 1_000_000)

    def tick(self, now: float, is_idle: bool) -> None:
        """Call this several times a second, so that each collection of young objects is brief."""
        if now - self._checked_at < CHECK_SECONDS:
            gc.collect(1)
            return
        self._checked_at = now
        if is_idle:
            # What is left is the program itself, which a collection under load can then skip.
            gc.unfreeze()
            self._collect_all()
            gc.freeze()
        elif sys.getallocatedblocks() >= _GROWTH * self._blocks:
            self._collect_all()

    def collect_between_ticks(self, sockets: int) -> None:
        """A pause grows with the moves since the last one, so a crowd needs more of them."""
        steps, loop = min(sockets // _SOCKETS_A_STEP, _MOST_STEPS), asyncio.get_running_loop()
        for step in range(1, steps):
            loop.call_later(_TICK_SECONDS * step / steps, gc.collect, 1)

    def _collect_all(self) -> None:
        with FULL_COLLECTION_SECONDS.time():
            gc.collect()
        self._blocks = sys.getallocatedblocks()
