"""Run an application on uvicorn."""

import errno
import os
import socket
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from nlk.rules import NlkError
from nlk.server.garbage import Collector
from nlk.server.limits import MAX_MESSAGE

# A phone that is locked or out of range says nothing; this is how soon that is noticed.
_PING_SECONDS = 5
# Each SQLite call gives up the interpreter's lock several times, and each socket call once. At
# Python's 5 ms, getting it back from a busy thread can take longer than a whole move. Windows
# cannot wait for less than this.
_SWITCH_SECONDS = 0.001
LOCAL_PROXIES = "127.0.0.1,::1"


def listen(host: str, port: int) -> socket.socket:
    """Bind before anything else starts, so that a busy port is the only complaint."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise NlkError(f"port {port} is in use; choose another with --port") from None
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise NlkError(f"cannot listen on {host}, port {port}: {reason}") from None
    except (TypeError, UnicodeError):
        raise NlkError(f"cannot listen on {host!r}: no such host") from None
    # Connections inherit it. Without it, an acknowledgement waits 40 ms behind its state, and
    # asyncio does not set it on a socket that was made this way.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def allow_many_sockets() -> None:
    """The usual 1,024 files, or 256 on macOS, would be reached long before our own limits."""
    if sys.platform != "win32":
        import resource

        least, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if most == resource.RLIM_INFINITY else min(most, 65_536)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(least, wanted), most))


def make_server(
    app: ASGIApp, proxies: str = LOCAL_PROXIES, drain: Callable[[], Awaitable[None]] | None = None
) -> uvicorn.Server:
    """``proxies`` may say whom a request is from. ``drain`` runs before any socket is closed."""
    collector = Collector()

    class Server(uvicorn.Server):
        async def on_tick(self, counter: int) -> bool:
            sockets = len(self.server_state.connections)
            collector.tick(time.monotonic(), is_idle=not sockets)
            collector.collect_between_ticks(sockets)
            return await super().on_tick(counter)

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            if drain:
                await drain()
            await super().shutdown(sockets)

    allow_many_sockets()
    sys.setswitchinterval(_SWITCH_SECONDS)
    return Server(
        uvicorn.Config(
            app,
            ws="websockets-sansio",
            ws_max_size=MAX_MESSAGE,
            ws_ping_interval=_PING_SECONDS,
            ws_ping_timeout=2 * _PING_SECONDS,
            ws_per_message_deflate=False,  # It costs more memory a socket than a table takes.
            timeout_graceful_shutdown=5,
            proxy_headers=bool(proxies),
            forwarded_allow_ips=proxies,
            access_log=False,  # Paths hold tables' codes.
            log_config=None,
            log_level="warning",
            server_header=False,
        )
    )
