"""This machine's network adapters, ranked by how likely a phone at home is to reach them."""

import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address

import psutil

from nlk.server.lan.routing import RoutingTable, read_routing_table

# The networks that a machine makes for its own virtual machines and containers.
_INNER_NAME = re.compile(
    r"^(docker|br-|veth(?!ernet)|virbr|lx[cd]br|podman|cni|vnic)"
    r"|vmnet|vbox|virtualbox|wsl|default switch",
    re.I,
)
_INNER_MACS = ("00:50:56:c0", "0a:00:27")  # VMware's and VirtualBox's, on the host's side.
_VPN_NAME = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|feth|ham\d)"
    r"|vpn|wireguard|wintun|tailscale|zerotier|hamachi|anyconnect|pangp|fortinet|juniper",
    re.I,
)
# Virtual too, but with a route to a gateway it is how the machine is on its real network.
_BRIDGE_NAME = re.compile(r"^(vethernet|bridge)|virtual|bluetooth", re.I)


@dataclass(frozen=True, slots=True)
class Adapter:
    """One IPv4 address of an adapter that is up. Most tunnels have no ``mac``."""

    name: str
    address: IPv4Address
    mac: str = ""


def lan_candidates() -> list[Adapter]:
    """The likeliest first."""
    return ranked(_adapters(), read_routing_table())


def ranked(adapters: list[Adapter], table: RoutingTable) -> list[Adapter]:
    """The home network is where the gateway is, unless that gateway is a VPN's."""
    return sorted(adapters, key=lambda adapter: _doubts(adapter, table))


def _doubts(adapter: Adapter, table: RoutingTable) -> tuple[float, ...]:
    """What speaks against an adapter, the gravest first."""
    labels = (adapter.name, table.products.get(adapter.mac, ""))
    own = [route for route in table.routes if route.adapter in (adapter.name, str(adapter.address))]
    onward = [route for route in own if route.has_gateway]
    default_metrics = [route.metric for route in onward if route.destination.prefixlen == 0]
    # A VPN outbids the default route with its two halves, and keeps one real route to its server.
    outbids_default = any(route.destination.prefixlen == 1 for route in own)
    carries_vpn = any(
        route.destination.prefixlen == 32 and route.destination.is_global for route in onward
    )
    return (
        adapter.mac.startswith(_INNER_MACS) or any(map(_INNER_NAME.search, labels)),
        outbids_default or any(map(_VPN_NAME.search, labels)),
        not adapter.mac,
        not (default_metrics or carries_vpn),
        any(map(_BRIDGE_NAME.search, labels)),
        not carries_vpn,
        min(default_metrics, default=float("inf")),
        not adapter.address.is_private,
        -adapter.address.packed[0],  # The usual home ranges: 192.168, then 172, then 10.
    )


def _adapters() -> list[Adapter]:
    entries, adapters = psutil.net_if_addrs(), []
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    for label, own in entries.items():
        name = label.partition(":")[0]  # Linux lists a second address of eth0 as eth0:1.
        macs = [entry.address for entry in entries.get(name, ()) if entry.family == psutil.AF_LINK]
        mac = macs[0].lower().replace("-", ":") if macs else ""
        for entry in own:
            if name in up and entry.family == socket.AF_INET:
                address = IPv4Address(entry.address)
                if not (address.is_loopback or address.is_link_local):
                    adapters.append(Adapter(name, address, mac))
    return adapters
