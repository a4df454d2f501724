"""What strangers can do under the manual's recipes, where all visitors come from loopback."""

import json
import re
import shlex
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from websockets.sync.client import connect

from nlk.server import limits
from tests.helpers import free_port, wait_until
from tests.server.harness import Client, Server, new_key
from tests.server.relay import relay

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples/hosting"


def refusal(front, code, number=0):
    """What a stranger is told, who claims another address each time."""
    claimed = {"X-Forwarded-For": f"203.0.113.{number % 250}"}
    with connect(front.socket_url(code), proxy=None, additional_headers=claimed) as stranger:
        stranger.send(json.dumps({"type": "hello", "key": new_key()}))
        return json.loads(stranger.recv(30)).get("code")


def assert_strangers_gain_nothing(front, code, key):
    for host in ("localhost", f"127.0.0.1:{front.port}"):
        assert front.http("/metrics", Host=host, **{"X-Forwarded-For": "127.0.0.1"})[0] == 404
        assert front.http("/metrics", Host=host)[0] == 404
    guesses = (refusal(front, "ZZZZZZ", number) for number in range(4 * limits.MISSES[0]))
    assert "too_fast" in guesses

    # The limit lets up every two seconds, so look until the player came between two refusals.
    def came_back_while_limited():
        refusal(front, "ZZZZZZ")
        assert Client(front, code, key).first["type"] == "state"
        return refusal(front, code) == "too_fast"

    wait_until(came_back_while_limited)


def options_in(text, pattern):
    """The options of the one ``nlk serve`` in a text whose line matches."""
    [options] = re.findall(rf"{pattern}nlk serve (.*)", text)
    return shlex.split(options, comments=True)


def test_the_manuals_ssh_tunnel(tmp_path):
    options = options_in((ROOT / "docs/hosting.md").read_text("utf-8"), r"ssh -N -R .*\n")
    with Server(tmp_path, *options) as server, relay(server) as front:
        assert_strangers_gain_nothing(front, server.new_table(key := new_key()), key)


@pytest.mark.parametrize("header", ["X-Forwarded-For", "X-Real-IP", "Forwarded"])
def test_metrics_are_not_given_through_a_proxy(server, header):
    assert [server.http("/metrics", **sent)[0] for sent in ({}, {header: "::1"})] == [200, 404]


@contextmanager
def nginx(server, folder, main="events {}"):
    """The example's site, on loopback and without TLS."""
    port, site = free_port(), (EXAMPLES / "nginx.conf").read_text()
    site = site.replace("443 ssl", f"127.0.0.1:{port}").replace(":8655", f":{server.port}")
    site = re.sub(r"ssl_certificate.*", "", site)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    places = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    settings = f"daemon off; master_process off; pid {folder}/pid; error_log {folder}/error.log;"
    http = f"{places} access_log {folder}/access.log;"
    (folder / "nginx.conf").write_text(f"{settings} {main} http {{ {http}\n{site} }}")
    with subprocess.Popen(["nginx", "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            wait_until(lambda: (folder / "pid").exists() or process.poll() is not None)
            yield server.seen_through(port, "/nlk")
        finally:
            process.terminate()


@pytest.mark.nginx
def test_the_examples_nginx_with_prometheus_beside_it(tmp_path):
    unit = (EXAMPLES / "nlk@.service").read_text().replace("--port %i", "")
    with Server(tmp_path, *options_in(unit, "")) as server, nginx(server, tmp_path) as front:
        code = front.new_table(key := new_key())
        assert_strangers_gain_nothing(front, code, key)
        assert front.http("/nlk/metrics")[0] == 404
        assert b"nlk_tables 1.0" in server.http("/metrics")[1]
        assert server.http("/metrics", Host="cards.example.org")[0] == 404

        # The guesser's limit is not that of a newcomer from another address.
        other = socket.create_connection(("127.0.0.1", front.port), source_address=("127.0.0.2", 0))
        assert Client(front, code, sock=other).table["code"] == code

        server.kill()
        assert front.http(f"/t/{code}")[0] == 502
        for log in ("error.log", "access.log"):
            assert code not in (tmp_path / log).read_text()
