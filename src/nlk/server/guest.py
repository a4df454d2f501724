"""One connection's outgoing side. Nothing here waits, so a slow client holds up nobody."""

import asyncio
from collections import deque

from pydantic_core import to_json

from nlk.rules.errors import Translatable
from nlk.server.limits import MAX_UNSENT
from nlk.server.metrics import REFUSALS
from nlk.server.table import Table
from nlk.server.visible import Outgoing, Timing, visible


class Guest:
    def __init__(self) -> None:
        self.key = ""
        self.known: Table | None = None
        self.dismissed = asyncio.Event()
        self._unsent: deque[str] = deque()
        self._news = asyncio.Event()

    def show(self, table: Table, timing: Timing) -> None:
        self.send(visible(table, self.key, timing, self.known))
        self.known = table

    def send(self, message: Outgoing) -> None:
        if self.dismissed.is_set():
            return
        if len(self._unsent) < MAX_UNSENT:
            self._unsent.append(to_json(message).decode())
            self._news.set()
        else:
            self._unsent.clear()  # It will reconnect, and get the table as it is then.
            self.dismiss()

    def refuse(self, why: Translatable, id: int | None = None, final: bool = False) -> None:
        REFUSALS.labels(str(why.code)).inc()
        self.send(
            {
                "type": "refused",
                "id": id,
                "code": str(why.code),
                "details": why.details,
                "message": str(why),
                "final": final,
            }
        )
        if final:
            self.dismiss()

    def dismiss(self) -> None:
        self.dismissed.set()
        self._news.set()

    async def next_message(self) -> str | None:
        """``None`` once the guest has been dismissed and has had everything."""
        while not self._unsent:
            if self.dismissed.is_set():
                return None
            self._news.clear()
            await self._news.wait()
        return self._unsent.popleft()
