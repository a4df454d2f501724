"""Host names and IP addresses, and which of them are this machine's."""

import ipaddress
import re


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


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
