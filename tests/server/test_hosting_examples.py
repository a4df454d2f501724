"""What the examples promise beyond serving a table, which ``test_visitors`` tries."""

import configparser
import re
import socket
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from nlk.server.listening import allow_many_sockets, listen
from tests.server.test_visitors import EXAMPLES, nginx

UPGRADE = (
    b"GET /nlk/api/tables/BCDFGH/socket HTTP/1.1\r\n"
    b"Host: cards.example.org\r\nUpgrade: websocket\r\nConnection: upgrade\r\n\r\n"
)
SWITCH = b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: upgrade\r\n\r\n"


def test_systemd_never_gives_up_on_a_server_that_fails_at_once():
    unit = configparser.ConfigParser(interpolation=None)
    unit.read(EXAMPLES / "nlk@.service")
    most_starts, in_seconds = 5, 10  # The defaults of StartLimitBurst and StartLimitIntervalSec.
    assert unit["Service"]["Restart"] == "always"
    assert most_starts * unit["Service"].getfloat("RestartSec") > in_seconds


@pytest.mark.nginx
def test_nginx_holds_more_than_400_players_with_the_lines_that_the_example_gives(tmp_path):
    advice = " ".join(re.findall(r"^#     (.+)", (EXAMPLES / "nginx.conf").read_text(), re.M))
    allow_many_sockets()
    with ExitStack() as stack:
        origin = stack.enter_context(listen("127.0.0.1", 0))
        origin.settimeout(30)
        server = SimpleNamespace(port=origin.getsockname()[1], seen_through=lambda port, _: port)
        port = stack.enter_context(nginx(server, tmp_path, advice))
        for _ in range(450):
            player = stack.enter_context(socket.create_connection(("127.0.0.1", port), 30))
            player.sendall(UPGRADE)
            stack.enter_context(origin.accept()[0]).sendall(SWITCH)
            assert player.recv(12) == SWITCH[:12]
