"""Who is asking. Through a proxy or a tunnel, every visitor comes from this machine."""

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from nlk.addresses import ip_address, is_loopback
from nlk.server.http.site import Site

_RELAY_HEADERS = ("forwarded", "x-forwarded-for", "x-real-ip", "cf-connecting-ip")


def is_operator(headers: Headers, site: Site) -> bool:
    """Whether a request came straight to a port that strangers cannot reach."""
    is_relayed = any(name in headers for name in _RELAY_HEADERS)
    is_for_public_host = headers.get("host", "").lower() == site.public_host
    return not (site.is_exposed or is_relayed or is_for_public_host)


class CloudflareVisitors:
    """Middleware that takes a visitor's address and scheme from the server's own tunnel.

    Cloudflare sets these two headers itself. To a visitor's own X-Forwarded-For it only adds.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan" and _is_from_this_machine(scope):
            headers = Headers(scope=scope)
            if address := ip_address(headers.get("cf-connecting-ip", "")):
                scope = {**scope, "client": (str(address), 0)}
            if headers.get("x-forwarded-proto") == "https":
                scope = {**scope, "scheme": "wss" if scope["type"] == "websocket" else "https"}
        await self._app(scope, receive, send)


def _is_from_this_machine(scope: Scope) -> bool:
    client, server = scope.get("client"), scope.get("server")
    return bool(client and server and (is_loopback(client[0]) or client[0] == server[0]))
