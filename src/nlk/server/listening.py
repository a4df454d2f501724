"""Run an application on uvicorn."""

import errno
import os
import socket

import uvicorn
from starlette.types import ASGIApp

from nlk.rules import NlkError
from nlk.server.limits import MAX_MESSAGE

# A phone that is locked or out of range says nothing; this is how soon that is noticed.
_PING_SECONDS = 5


def listen(host: str, port: int) -> socket.socket:
    """Bind before anything else starts, so that a busy port is the only complaint."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise NlkError(f"port {port} is in use; choose another with --port") from None
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise NlkError(f"cannot listen on {host}, port {port}: {reason}") from None
    except (TypeError, UnicodeError):
        raise NlkError(f"cannot listen on {host!r}: no such host") from None


def make_server(app: ASGIApp, proxies: str = "127.0.0.1,::1") -> uvicorn.Server:
    """``proxies`` may say, in X-Forwarded-For, whom a request is from."""
    return uvicorn.Server(
        uvicorn.Config(
            app,
            ws="websockets-sansio",
            ws_max_size=MAX_MESSAGE,
            ws_ping_interval=_PING_SECONDS,
            ws_ping_timeout=2 * _PING_SECONDS,
            ws_per_message_deflate=False,  # It costs more memory a socket than a table takes.
            timeout_graceful_shutdown=5,
            forwarded_allow_ips=proxies,
            access_log=False,  # Paths hold tables' codes.
            log_config=None,
            log_level="warning",
            server_header=False,
        )
    )
