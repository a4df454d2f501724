"""Where the server is reached, and the checks and headers that every request gets."""

import ipaddress
import re
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nlk.rules import NlkError
from nlk.rules.errors import quote

_HOST = re.compile(r"(\[[0-9a-f:.]+\]|[a-z0-9._-]+)(:[0-9]{1,5})?")
# No stranger can point one of these names at this machine, as DNS rebinding would.
_HOME_NAMES = (".localhost", ".local", ".lan", ".home.arpa", ".internal")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'self'; "
    "form-action 'self'; frame-ancestors 'none'; connect-src 'self' {sockets}"
)


@dataclass(frozen=True, slots=True)
class Site:
    """``public_url`` is a proxy's or tunnel's address, and ``lan_url`` the home network's."""

    public_url: str | None = None
    lan_url: str | None = None

    @property
    def prefix(self) -> str:
        return urlsplit(self.public_url or "").path

    @property
    def public_host(self) -> str:
        return urlsplit(self.public_url or "").netloc

    def address_for_friends(self, scheme: str, host: str) -> str:
        """Where links and QR codes lead, as seen by someone who came to ``host``."""
        return self.public_url or (is_loopback(host) and self.lan_url) or f"{scheme}://{host}"

    def knows(self, host: str) -> bool:
        if not _HOST.fullmatch(host):
            return False
        name = _name(host)
        is_home = "." not in name or name.endswith(_HOME_NAMES)
        return is_home or _address(name) is not None or name == _name(self.public_host)


def parse_public_url(url: str) -> str:
    """The URL as browsers spell it in an Origin header, then its path with no closing slash."""
    match = re.fullmatch(r"(https?)://([^/]+)((?:/[\w.~-]+)*)/?", url.strip(), re.I | re.A)
    if not match or not _HOST.fullmatch(match[2].lower()):
        raise NlkError(f"{quote(url, 80)} is not an address like https://cards.example.org/nlk")
    scheme = match[1].lower()
    host = match[2].lower().removesuffix(":443" if scheme == "https" else ":80")
    return f"{scheme}://{host}{match[3]}"


def is_loopback(host: str) -> bool:
    address = _address(host) or _address(_name(host))
    return address.is_loopback if address else _name(host) == "localhost"


def lan_address() -> str | None:
    """This machine's address on its home network, found without sending anything."""
    import psutil

    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (name.startswith(("docker", "br-", "veth", "virbr", "vEthernet", "vmnet", "vbox")), ip)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        if not (ip := ipaddress.IPv4Address(entry.address)).is_loopback and not ip.is_link_local
    ]
    # Real adapters first, and of those the usual home ranges: 192.168, then 172, then 10.
    found.sort(key=lambda pair: (pair[0], not pair[1].is_private, -pair[1].packed[0]))
    return str(found[0][1]) if found else None


def _name(host: str) -> str:
    return re.sub(r":[0-9]*$", "", host).strip("[]")


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


class Gate:
    """Refuses other sites' pages, takes off the proxy's path prefix, and adds our headers."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        headers, site = Headers(scope=scope), self._site
        host = headers.get("host", "").lower()
        if complaint := self._complaint(host, headers.get("origin")):
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            return await PlainTextResponse(complaint, 403)(scope, receive, send)
        if site.prefix and f"{scope['path']}/".startswith(f"{site.prefix}/"):
            scope = {**scope, "path": scope["path"].removeprefix(site.prefix) or "/"}
        if scope["type"] == "websocket":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                # Older Safari does not count a socket to the same host as 'self'.
                hosts = dict.fromkeys(filter(None, (host, site.public_host)))
                sockets = " ".join(f"ws://{name} wss://{name}" for name in hosts)
                added = MutableHeaders(scope=message)
                added.setdefault("Content-Security-Policy", _POLICY.format(sockets=sockets))
                added.setdefault("Cache-Control", "no-cache")
                added["X-Content-Type-Options"] = "nosniff"
                added["Referrer-Policy"] = "same-origin"
            await send(message)

        return await self._app(scope, receive, send_with_headers)

    def _complaint(self, host: str, origin: str | None) -> str | None:
        if not self._site.knows(host):
            return (
                "This server does not know that name. Start it with --public-url and its address."
            )
        ours = (host, self._site.public_host or host)
        if origin is not None and origin.lower().partition("://")[2] not in ours:
            return "Pages of other sites may not use this server. Is --public-url missing?"
        return None
