"""Tells the log of bots' moves that fell short of their level, without a line for each."""

import asyncio
import logging
from collections import Counter

from nlk.table.schedule import Shortfall

log = logging.getLogger(__name__)

_QUIET_SECONDS = 60


class ShortfallLog:
    """The first is logged at once, and those that follow are summed up once a minute."""

    def __init__(self) -> None:
        self._counts, self._causes = Counter[Shortfall](), dict[Shortfall, str]()
        self._quiet: asyncio.TimerHandle | None = None

    def add(self, shortfall: Shortfall, cause: str) -> None:
        self._counts[shortfall] += 1
        self._causes[shortfall] = cause
        if not self._quiet:
            self._report()

    def close(self) -> None:
        if self._quiet:
            self._quiet.cancel()
        self._write()

    def _report(self) -> None:
        loop = asyncio.get_running_loop()
        self._quiet = loop.call_later(_QUIET_SECONDS, self._report) if self._counts else None
        self._write()

    def _write(self) -> None:
        for shortfall, count in self._counts.items():
            log.warning("Bots' moves %s: %d, as %s.", shortfall, count, self._causes[shortfall])
        self._counts.clear()
