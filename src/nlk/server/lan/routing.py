"""The system's IPv4 routing table. Reading it sends nothing and looks up no name."""

import re
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path

_IP = r"\d+\.\d+\.\d+\.\d+"
# Only the numbers: Windows translates the headings, and the gateway "On-link".
_WINDOWS_ROUTE = re.compile(rf"^ *({_IP}) +({_IP}) +(\S.*?) +({_IP}) +(\d+)\s*$", re.M)
_WINDOWS_ADAPTER = re.compile(r"^ *\d+\.\.\.((?:[0-9a-f]{2} ){6})\.+(.*?)\s*$", re.M)


@dataclass(frozen=True, slots=True)
class Route:
    """``adapter`` is a name, or on Windows an address. The lowest ``metric`` is preferred."""

    destination: IPv4Network
    adapter: str
    has_gateway: bool
    metric: int


@dataclass(frozen=True, slots=True)
class RoutingTable:
    """``products`` says what the adapter with a MAC address is, as "Ethernet 2" does not."""

    routes: list[Route] = field(default_factory=list)
    products: dict[str, str] = field(default_factory=dict)


def read_routing_table() -> RoutingTable:
    """An empty one where the system will not say."""
    try:
        if sys.platform == "linux":
            return parse_linux(Path("/proc/net/route").read_text(errors="replace"))
        if sys.platform == "win32":
            return parse_windows(_output_of("route", "print", "-4"))
        return parse_bsd(_output_of("netstat", "-rn", "-f", "inet"))
    except (OSError, subprocess.SubprocessError):
        return RoutingTable()


def parse_linux(text: str) -> RoutingTable:
    """Read ``/proc/net/route``."""

    def address(digits: str) -> IPv4Address:
        return IPv4Address(int(digits, 16).to_bytes(4, sys.byteorder))

    routes = []
    for line in text.splitlines():
        with suppress(ValueError, OverflowError):
            name, destination, gateway, _, _, _, metric, mask, *_ = line.split()
            network = IPv4Network(f"{address(destination)}/{address(mask)}")
            routes.append(Route(network, name, int(gateway, 16) != 0, int(metric)))
    return RoutingTable(routes)


def parse_bsd(text: str) -> RoutingTable:
    """Read ``netstat -rn`` of macOS or a BSD. It shows no metrics, but the best route is first."""
    routes: list[Route] = []
    name_column = 3
    for columns in map(str.split, text.splitlines()):
        if "Netif" in columns:
            name_column = columns.index("Netif")
        with suppress(ValueError, IndexError):
            # A host that was merely spoken to lately is listed too, with the flag W.
            if "W" not in columns[2]:
                network, name = _bsd_network(columns[0]), columns[name_column]
                has_gateway = re.fullmatch(_IP, columns[1]) is not None and "G" in columns[2]
                routes.append(Route(network, name, has_gateway, metric=len(routes)))
    return RoutingTable(routes)


def parse_windows(text: str) -> RoutingTable:
    """Read ``route print -4``, in any language."""
    routes = []
    for destination, mask, gateway, address, metric in _WINDOWS_ROUTE.findall(text):
        with suppress(ValueError):
            has_gateway = re.fullmatch(_IP, gateway) is not None
            network = IPv4Network(f"{destination}/{mask}")
            routes.append(Route(network, address, has_gateway, int(metric)))
    products = {":".join(mac.split()): name for mac, name in _WINDOWS_ADAPTER.findall(text)}
    return RoutingTable(routes, products)


def _bsd_network(destination: str) -> IPv4Network:
    """Zeros at the end are left out: 192.168.1 is 192.168.1.0/24, and 0/1 is 0.0.0.0/1."""
    address, _, bits = destination.replace("default", "0/0").partition("/")
    parts = address.split(".")
    whole = ".".join([*parts, "0", "0", "0"][:4])
    return IPv4Network(f"{whole}/{bits or 8 * len(parts)}")


def _output_of(*command: str) -> str:
    output = subprocess.run(command, capture_output=True, timeout=5, check=True).stdout
    return output.decode("ascii", errors="replace")
