"""The addresses at which this server is reached."""

import re
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

from nlk.addresses import host_name, ip_address, is_loopback
from nlk.device.site.folder import BuiltApp
from nlk.rules import NlkError
from nlk.rules.errors import quote

_HOST = re.compile(r"(\[[0-9a-f:.]+\]|[a-z0-9._-]+)(:[0-9]{1,5})?")
# No stranger can point one of these names at this machine, as DNS rebinding would.
_HOME_NAMES = (".localhost", ".local", ".lan", ".home.arpa", ".internal")

Reach = Literal["computer", "home", "everywhere", "connecting"]


@dataclass(slots=True)
class Site:
    """Where the server is: behind a proxy or tunnel at ``public_url``, at home at ``lan_url``.

    Attributes:
        app: A build, which browsers can then install from there.
        is_exposed: Strangers reach the server's own port, with no proxy to guard it.
        is_connecting: The server's own tunnel is not up. It sets this and ``public_url``.
    """

    public_url: str | None = None
    lan_url: str | None = None
    app: BuiltApp | None = None
    is_exposed: bool = False
    is_connecting: bool = False

    @property
    def prefix(self) -> str:
        return urlsplit(self.public_url or "").path

    @property
    def public_host(self) -> str:
        return urlsplit(self.public_url or "").netloc

    def address_for_friends(self, scheme: str, host: str) -> str:
        """Where links and QR codes lead, as seen by someone who came to ``host``."""
        return self.public_url or (is_loopback(host) and self.lan_url) or f"{scheme}://{host}"

    def reach(self, host: str) -> Reach:
        """Who can follow those links."""
        if self.is_connecting:
            return "connecting"
        theirs = urlsplit(self.address_for_friends("http", host)).netloc
        if is_loopback(theirs):
            return "computer"
        name = host_name(theirs)
        address = ip_address(name)
        is_home = not address.is_global if address else _is_home_name(name)
        return "home" if is_home else "everywhere"

    def knows(self, host: str) -> bool:
        if not _HOST.fullmatch(host):
            return False
        # The full stop after a link may have become a part of its name, which DNS allows.
        name, public = host_name(host), host_name(self.public_host)
        return name in (public, f"{public}.") or _is_home_name(name) or ip_address(name) is not None


def _is_home_name(name: str) -> bool:
    return "." not in name or name.endswith(_HOME_NAMES)


def parse_public_url(url: str) -> str:
    """The URL as browsers spell it in an Origin header, then its path with no closing slash."""
    match = re.fullmatch(r"(https?)://([^/]+)((?:/[\w.~-]+)*)/?", url.strip(), re.I | re.A)
    if not match or not _HOST.fullmatch(match[2].lower()):
        raise NlkError(f"{quote(url, 80)} is not an address like https://cards.example.org/nlk")
    scheme = match[1].lower()
    host = match[2].lower().removesuffix(":443" if scheme == "https" else ":80")
    return f"{scheme}://{host}{match[3]}"
