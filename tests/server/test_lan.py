"""Which address ``--lan`` advertises. The routing tables are made up, in each system's format."""

import socket
import sys
from ipaddress import IPv4Address, IPv4Network
from itertools import permutations
from types import SimpleNamespace

import psutil
import pytest

from nlk.cli import greeting
from nlk.server.http.site import Site
from nlk.server.lan import adapters, routing
from nlk.server.lan.adapters import Adapter, ranked
from nlk.server.lan.routing import RoutingTable, parse_bsd, parse_linux, parse_windows

MAC = "3c:22:fb:00:00:01"


def adapter(name, address, mac=MAC):
    return Adapter(name, IPv4Address(address), mac)


def assert_wins(table, best, *others):
    for order in permutations([best, *others]):
        assert ranked(list(order), table)[0] == best


def linux(*routes):
    def digits(address):
        return f"{int.from_bytes(IPv4Address(address).packed, sys.byteorder):08X}"

    lines = ["Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT"]
    for name, destination, gateway, metric in map(str.split, routes):
        network = IPv4Network(destination)
        ends = f"{digits(network.network_address)}\t{digits(gateway)}"
        lines.append(f"{name}\t{ends}\t0003\t0\t0\t{metric}\t{digits(network.netmask)}\t0\t0\t0")
    return parse_linux("\n".join(lines))


WIFI = adapter("wlp2s0", "10.0.0.7")
AT_HOME = "wlp2s0 0.0.0.0/0 10.0.0.1 600"
UNKNOWN = adapter("office", "192.168.200.6")


@pytest.mark.parametrize(
    ("rival", "routes"),
    [
        (UNKNOWN, [AT_HOME, "office 192.168.200.0/24 0.0.0.0 0"]),
        (UNKNOWN, [AT_HOME, "office 0.0.0.0/0 192.168.200.1 700"]),
        (UNKNOWN, [AT_HOME, "office 0.0.0.0/0 0.0.0.0 0"]),
        # VPNs that hold the default route, under a name that does not give them away.
        (UNKNOWN, [AT_HOME, "office 0.0.0.0/0 192.168.200.1 1", "office 0.0.0.0/1 0.0.0.0 0"]),
        (UNKNOWN, ["office 0.0.0.0/0 192.168.200.1 50", "wlp2s0 5.6.7.8/32 10.0.0.1 50"]),
        (adapter("office", "192.168.200.6", ""), [AT_HOME, "office 0.0.0.0/0 192.168.200.1 50"]),
        (adapter("tap0", "192.168.200.6"), ["tap0 0.0.0.0/0 192.168.200.1 50"]),
        # A home network with no way out.
        (adapter("docker0", "172.17.0.1"), []),
        (adapter("vboxnet0", "192.168.56.1"), []),
    ],
)
def test_on_linux(rival, routes):
    assert_wins(linux(*routes), WIFI, rival)


MACOS = """Routing tables

Internet:
Destination        Gateway            Flags               Netif Expire
default            link#22            UCSg                utun4
default            10.0.1.1           UGScIg                en0
default            link#24            UCSIg           bridge100      !
5.6.7.8            192.168.9.1        UGHWIi                en5
10.0.1/24          link#11            UCS                   en0      !
10.0.1.1           3c:22:fb:0:0:2     UHLWIir               en0   1190
127                127.0.0.1          UCS                   lo0
192.168.9          link#12            UC                    en5      !
192.168.64         link#24            UC              bridge100      !
"""
OLD_MACOS = """Destination        Gateway            Flags        Refs      Use   Netif Expire
0/1                192.168.9.1        UGSc           12        0     en5
default            10.0.1.1           UGSc            3        0     en0
"""


@pytest.mark.parametrize("text", [MACOS, OLD_MACOS])
def test_on_macos(text):
    virtual = adapter("utun4", "192.168.200.6", ""), adapter("bridge100", "192.168.64.1")
    assert_wins(
        parse_bsd(text), adapter("en0", "10.0.1.7"), adapter("en5", "192.168.9.2"), *virtual
    )


WINDOWS = """===========================================================================
Schnittstellenliste
 21...00 05 9a 3c 7a 00 ......Cisco AnyConnect Virtual Miniport Adapter for Windows x64
 12...3c 22 fb 00 00 01 ......Intel(R) Wi-Fi 6 AX201 160MHz
  7...0a 00 27 00 00 07 ......VirtualBox Host-Only Ethernet Adapter
  1...........................Software Loopback Interface 1
===========================================================================

IPv4-Routentabelle
===========================================================================
Aktive Routen:
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik
          0.0.0.0          0.0.0.0         10.0.0.1         10.0.0.7     50
          0.0.0.0          0.0.0.0    192.168.200.1    192.168.200.6      2
         10.0.0.0    255.255.255.0   Auf Verbindung          10.0.0.7    306
     192.168.56.0    255.255.255.0   Auf Verbindung      192.168.56.1    281
===========================================================================
St\ufffdndige Routen:
  Netzwerkadresse          Netzmaske  Gatewayadresse  Metrik
          0.0.0.0          0.0.0.0         10.0.0.1  Standard
""".replace("\n", "\r\n")


@pytest.mark.parametrize("name", ["WLAN", "vEthernet (External Switch)"])
def test_on_windows(name):
    assert_wins(
        parse_windows(WINDOWS),
        adapter(name, "10.0.0.7"),
        adapter("Ethernet 2", "192.168.200.6", "00:05:9a:3c:7a:00"),
        adapter("Ethernet 3", "192.168.56.1", "0a:00:27:00:00:07"),
        adapter("VMware Network Adapter VMnet8", "192.168.80.1"),
        adapter("vEthernet (WSL (Hyper-V firewall))", "172.28.16.1"),
        adapter("LAN-Verbindung* 2", "192.168.137.1"),
    )


@pytest.mark.parametrize("parse", [parse_linux, parse_bsd, parse_windows])
def test_a_table_that_is_cut_or_of_another_system_does_no_harm(parse):
    assert (
        parse("")
        == parse("\x00\ufffd 1 2 3 4 5 6 7 8 9\n-1 -1 -1 -1 -1 -1 -1 -1")
        == RoutingTable()
    )
    for text in (MACOS, WINDOWS):
        assert all(len(parse(text[:end]).routes) < 10 for end in range(0, len(text), 7))


def test_adapters_that_are_down_or_have_no_network_are_left_out(monkeypatch):
    def entry(address, family=socket.AF_INET):
        return SimpleNamespace(address=address, family=family)

    entries = {
        "lo": [entry("127.0.0.1")],
        "eth0": [entry("169.254.3.4"), entry(MAC.upper().replace(":", "-"), psutil.AF_LINK)],
        "eth0:1": [entry("10.0.0.7"), entry("fe80::1", socket.AF_INET6)],
        "eth1": [entry("192.168.1.7")],
    }
    status = {name: SimpleNamespace(isup=name != "eth1") for name in entries}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: status)
    assert adapters.lan_candidates() == [adapter("eth0", "10.0.0.7")]


def test_a_system_that_does_not_show_its_routes_has_none(monkeypatch, tmp_path):
    monkeypatch.setattr(routing, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setenv("PATH", str(tmp_path))
    assert routing.read_routing_table() == RoutingTable()


def test_the_other_candidates_are_printed(capsys):
    urls = {"http://10.0.0.7:8655": "Wi-Fi", "http://192.168.56.1:8655": "Ethernet 3"}
    greeting.explain_reach(Site(lan_url="http://10.0.0.7:8655"), urls, is_everywhere=True)
    output = capsys.readouterr().out
    assert output.startswith("Friends join at http://10.0.0.7:8655\n")
    assert "  http://192.168.56.1:8655 (Ethernet 3)\n" in output
