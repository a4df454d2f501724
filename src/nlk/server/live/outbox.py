"""One connection's outgoing side. Sending never waits, so a slow client holds up nobody."""

import asyncio
from collections import deque

from pydantic_core import to_json

from nlk.api.problems import refusal_of
from nlk.rules import NlkError
from nlk.server.limits import MAX_UNSENT
from nlk.server.metrics import REFUSALS
from nlk.server.rejections import Rejection
from nlk.table import door
from nlk.table.messages import Door, Outgoing
from nlk.table.refusals import Refused
from nlk.table.state import Table
from nlk.table.views import Timing, door_for, state_for

# The rest of an outbox is kept for answers that are still being thought about, and for news.
_BACKLOG = MAX_UNSENT // 4


class Outbox:
    """The messages that wait for one viewer, whose hashed ``key`` says what they may see.

    One who ``waits`` is kept at a locked table's door. Once inside, they stay while connected.
    ``closed_for`` is the refusal's code, if they were sent away for the time being.
    """

    def __init__(self) -> None:
        self.key, self.waits, self.is_inside = "", False, False
        self._last_door: Door | None = None
        self.last_shown: Table | None = None
        self._closed, self._filled = asyncio.Event(), asyncio.Event()
        self._unsent: deque[str] = deque()
        self._has_space = asyncio.Event()
        self.closed_for: str | None = None

    @property
    def is_closed(self) -> bool:
        return self._closed.is_set()

    def show(self, table: Table, timing: Timing) -> None:
        """Send the table or its door. A key that has lost its right is sent away."""
        if not self.last_shown or self.last_shown.sheet is not table.sheet:
            try:
                door.check_key(table, self.key)
            except Refused as refusal:
                return self.refuse(refusal, final=True)
        self.is_inside = self.is_let_in(table)
        if self.is_inside:
            self.send(state_for(table, self.key, timing, self.last_shown))
            self.last_shown = table
        elif (shown := door_for(table, self.key)) != self._last_door:
            self.send(shown)
            self._last_door = shown
        return None

    def is_let_in(self, table: Table) -> bool:
        return self.is_inside or door.may_watch(table, self.key)

    def send(self, message: Outgoing) -> None:
        if self.is_closed:
            return
        if len(self._unsent) < MAX_UNSENT:
            self._unsent.append(to_json(message).decode())
            self._filled.set()
        else:
            self._unsent.clear()  # It will reconnect, and get the table as it is then.
            self.send_away(Refused(Rejection.TOO_SLOW))

    def refuse(self, why: NlkError, id: int | None = None, final: bool = False) -> None:
        """Answer the command with this ``id``. A ``final`` refusal is the last thing sent."""
        refusal = refusal_of(why, id, final)
        REFUSALS.labels(refusal["code"]).inc()
        self.send(refusal)
        if final:
            self.close()

    def send_away(self, why: Refused) -> None:
        """Say why, and close. The cause may pass, so the client should come back."""
        self.refuse(why)
        self.closed_for = self.closed_for or why.code
        self.close()

    def close(self) -> None:
        """Take no more messages. Those that wait are still delivered."""
        self._closed.set()
        self._filled.set()
        self._has_space.set()

    async def wait_for_space(self) -> None:
        """Return when the client has read enough for more answers to fit, or it is closed."""
        while len(self._unsent) >= _BACKLOG and not self.is_closed:
            self._has_space.clear()
            await self._has_space.wait()

    async def wait_until_closed(self) -> None:
        await self._closed.wait()

    async def next_message(self) -> str | None:
        """``None`` once the outbox is closed and empty."""
        while not self._unsent:
            if self.is_closed:
                return None
            self._filled.clear()
            await self._filled.wait()
        self._has_space.set()
        return self._unsent.popleft()
