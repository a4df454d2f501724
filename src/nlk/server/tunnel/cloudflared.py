"""How to find and start ``cloudflared``, and how to read its log. Checked against 2026.8.2."""

import os
import re
import shutil
import sys
from collections.abc import Mapping
from enum import Enum, auto

from nlk.rules import NlkError

_INSTALL = {
    "darwin": "Install it with: brew install cloudflared",
    "win32": "Install it with: winget install --id Cloudflare.cloudflared\n"
    "Then open a new terminal, where it will be found.",
    "linux": "Install it from https://pkg.cloudflare.com, which has the steps for apt and yum.",
}
_DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases"

# A line is its time, its level and its message. The error that ends the program stands bare.
_LINE = re.compile(r"\S+ (DBG|INF|WRN|ERR|FTL) (.*)")
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com(?=/?(?:[\s|]|$))")
_CONNECTED = re.compile(r"Registered tunnel connection|Connection \S+ registered")


class News(Enum):
    """What a line says of the connection to Cloudflare."""

    CONNECTED = auto()
    RETRYING = auto()
    DISOWNED = auto()  # Cloudflare does not know this tunnel: not yet, or no longer.


def find_program(platform: str = sys.platform) -> str:
    if program := shutil.which("cloudflared"):
        return program
    lines = [
        "--share needs Cloudflare's free program cloudflared, which was not found.",
        _INSTALL.get(platform),
        f"Its downloads are at {_DOWNLOADS}. You need no account.",
    ]
    raise NlkError("\n".join(filter(None, lines)))


def command_line(program: str, origin: str) -> list[str]:
    """For a quick tunnel to the server at the URL ``origin``."""
    return [
        program,
        "tunnel",
        "--config=",  # The rules in a user's own config.yml would take the place of --url.
        "--no-autoupdate",  # An update restarts it, at a new address.
        "--protocol=auto",  # Else a quick tunnel tries only UDP, which some networks block.
        "--url",
        origin,
    ]


def environment(ours: Mapping[str, str] = os.environ) -> dict[str, str]:
    """Without the user's own settings, which could hide the address or start a named tunnel."""
    return {name: value for name, value in ours.items() if not name.startswith("TUNNEL_")}


def address_in(line: str) -> str | None:
    level, message = _parts(line)
    found = _ADDRESS.search(message) if level in ("INF", None) else None
    return found[0] if found else None


def news_in(line: str) -> News | None:
    message = _parts(line)[1]
    if _CONNECTED.match(message):
        return News.CONNECTED
    if message.startswith("Retrying connection"):
        return News.RETRYING
    if message.startswith("Register tunnel error") and "Unauthorized" in message:
        return News.DISOWNED
    return None


def error_in(line: str) -> str | None:
    """Errors about single requests are left out, as their paths hold tables' codes."""
    level, message = _parts(line)
    is_about_request = "dest=" in message or "originService=" in message
    return message if level in ("ERR", "FTL", None) and not is_about_request else None


def _parts(line: str) -> tuple[str | None, str]:
    found = _LINE.match(line)
    return (found[1], found[2].strip()) if found else (None, line.strip())
