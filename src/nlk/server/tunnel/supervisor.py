"""Keeps a tunnel running, and the site's public address true to it."""

import asyncio
import os
import signal
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from nlk.rules.errors import quote
from nlk.server.http.site import Site
from nlk.server.tunnel import cloudflared
from nlk.server.tunnel.cloudflared import News

ADDRESS_SECONDS = 45.0  # cloudflared itself gives up after 15.
FIRST_PAUSE = 1.0
_LONGEST_PAUSE = 120.0  # Cloudflare turns away those who ask for tunnels too often.
_STEADY_SECONDS = 60.0  # After a run this long, the pauses begin afresh.
# A new tunnel may be unknown at first. For a forgotten one, cloudflared would ask for ever.
_MOST_DISOWNINGS = 5
_SECONDS_TO_END = 5.0


class Tunnel:
    """Runs ``command``, a quick tunnel, and runs it again whenever it ends.

    ``say`` is given news for the host, and ``show`` each new address.
    """

    def __init__(
        self,
        command: list[str],
        site: Site,
        say: Callable[[str], None],
        show: Callable[[str], None],
    ) -> None:
        self._command, self._site, self._say, self._show = command, site, say, show
        self._last_address: str | None = None
        self._last_reason: str | None = None
        site.is_connecting = True

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        task = asyncio.create_task(self._keep_running())
        try:
            yield
        finally:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task

    async def _keep_running(self) -> None:
        pause = FIRST_PAUSE
        while True:
            began = time.monotonic()
            try:
                async with _output_of(self._command) as output:
                    reason = await self._follow(output)
            except OSError as error:
                reason = f"cloudflared cannot be started: {error.strerror}"
            self._report_end(reason)
            if time.monotonic() - began > _STEADY_SECONDS:
                pause = FIRST_PAUSE
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)

    async def _follow(self, output: asyncio.StreamReader) -> str:
        """Act on one run's log until that run is of no more use, and return the reason."""
        reason, disownings = "cloudflared ended", 0
        try:
            async with asyncio.timeout(ADDRESS_SECONDS) as deadline:
                async for line in _lines(output):
                    if address := cloudflared.address_in(line):
                        deadline.reschedule(None)
                        self._take(address)
                    elif error := cloudflared.error_in(line):
                        reason = f"cloudflared said {quote(error, 200)}"
                    news = cloudflared.news_in(line)
                    if news is News.CONNECTED:
                        reason, disownings = "cloudflared ended", 0
                        self._report_connection(is_up=True)
                    elif news is News.RETRYING:
                        self._report_connection(is_up=False)
                    elif news is News.DISOWNED:
                        disownings += 1
                    if disownings >= _MOST_DISOWNINGS:
                        return "Cloudflare no longer knows it"
        except TimeoutError:
            return "cloudflared gave no address"
        return reason

    def _take(self, address: str) -> None:
        if address == self._site.public_url:
            return
        if self._last_address not in (None, address):
            self._say("The address has changed, and old links are dead. Send friends the new one.")
        self._site.public_url, self._site.is_connecting = address, False
        self._last_address, self._last_reason = address, None
        self._show(address)

    def _report_connection(self, is_up: bool) -> None:
        if self._site.public_url and self._site.is_connecting == is_up:
            self._site.is_connecting = not is_up
            self._say(
                "The tunnel is connected, at the same address."
                if is_up
                else "The tunnel cannot reach Cloudflare just now, and keeps trying."
            )

    def _report_end(self, reason: str) -> None:
        what = "has stopped" if self._site.public_url else "did not start"
        self._site.public_url, self._site.is_connecting = None, True
        if reason != self._last_reason:
            self._say(f"The tunnel {what}: {reason}.")
            self._say("Far-away friends cannot get in until it is up. NLK keeps trying.")
        self._last_reason = reason


@asynccontextmanager
async def _output_of(command: list[str]) -> AsyncIterator[asyncio.StreamReader]:
    """Run a command under the keeper, which ends it once its input is closed."""
    keeper = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", str(Path(__file__).with_name("keeper.py")), *command),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=cloudflared.environment(),
        # Out of Ctrl-C's reach, so that players stay connected while the server drains.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    assert keeper.stdin is not None
    assert keeper.stdout is not None
    try:
        yield keeper.stdout
    finally:
        keeper.stdin.close()
        if sys.platform != "win32" and keeper.returncode is not None:
            with suppress(OSError):  # Someone may have killed the keeper alone.
                os.killpg(keeper.pid, signal.SIGKILL)
        with suppress(TimeoutError):
            await asyncio.wait_for(keeper.communicate(), _SECONDS_TO_END)


async def _lines(output: asyncio.StreamReader) -> AsyncIterator[str]:
    while not output.at_eof():
        with suppress(ValueError):  # A line longer than the stream's buffer is dropped.
            yield (await output.readline()).decode(errors="replace")
