"""Host names and IP addresses: which are this machine's, and which its home network's."""

import ipaddress
import re
import socket


def host_name(host: str) -> str:
    """A Host header without its port, or an IPv6 address without its brackets."""
    return re.sub(r":[0-9]*$", "", host).strip("[]")


def ip_address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    address = ip_address(host) or ip_address(host_name(host))
    return address.is_loopback if address else host_name(host) == "localhost"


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
