"""``nlk serve --share``, against a stand-in for cloudflared."""

import asyncio
import signal
import sys

import psutil
import pytest

from nlk.rules import NlkError
from nlk.server.http.site import Site
from nlk.server.tunnel import cloudflared, supervisor
from tests.cli.test_commands import nlk
from tests.helpers import wait_until
from tests.server.harness import Client, Server, new_key
from tests.server.relay import relay
from tests.server.stand_in import (
    CONNECTED,
    DISOWNED,
    EXIT,
    GREETING,
    IGNORE_SIGTERM,
    OFFLINE,
    RETRYING,
    TIME,
    StandIn,
    created,
    edge,
    url_of,
)
from tests.server.test_visitors import assert_strangers_gain_nothing

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The stand-in is a shell script.")


@pytest.fixture
def stand_in(tmp_path):
    return StandIn(tmp_path / "bin")


def sharing(stand_in):
    """Nothing else is on its PATH, so a real cloudflared can never be started."""
    env = {"PATH": str(stand_in.folder), "TUNNEL_NAME": "the-users-own"}
    return Server(stand_in.folder.parent / "tables", "--share", env=env)


def link(server):
    return server.http("/api/tables/BCDFGH/invitation")[1]["link"].removesuffix("/t/BCDFGH")


def test_friends_come_through_the_tunnel_at_whatever_address_it_has(stand_in):
    with sharing(stand_in) as server:
        start = wait_until(lambda: stand_in.start_of(1))
        assert (start["arguments"][-2:], start["settings"]) == (["--url", server.url], [])
        assert link(server) == server.url

        stand_in.log(1, *created("first"), CONNECTED)
        wait_until(lambda: f"Friends join at {url_of('first')}" in server.output)
        assert link(server) == url_of("first")
        code = server.new_table(key := new_key())
        with (
            relay(server, edge("first", "198.51.100.1")) as front,
            relay(server, edge("first", "198.51.100.2")) as elsewhere,
        ):
            assert_strangers_gain_nothing(front, code, key)
            assert Client(elsewhere, code, origin=url_of("first")).table["code"] == code

        stand_in.log(1, EXIT)
        wait_until(lambda: "The tunnel has stopped" in server.output)
        assert link(server) == server.url
        stand_in.log(2, *created("second"), CONNECTED)
        wait_until(lambda: url_of("second") in server.output)
        assert "The address has changed" in server.output
        assert link(server) == url_of("second")
    wait_until(lambda: stand_in.has_ended(2))  # Though the server was killed.


@pytest.mark.long
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_the_tunnel_ends_with_the_server(stand_in, name):
    stand_in.log(1, *created("first"), CONNECTED)
    with sharing(stand_in) as server:
        wait_until(lambda: url_of("first") in server.output)
        server.process.send_signal(getattr(signal, name))
        wait_until(lambda: stand_in.has_ended(1))
        server.process.wait(60)
        assert "has stopped" not in server.output


@pytest.fixture
def supervise(stand_in, monkeypatch):
    """Runs a tunnel until it has said each of these texts. Gives all that it said, and its site."""
    monkeypatch.setattr(supervisor, "FIRST_PAUSE", 0.01)

    def run(*texts, then=lambda: None):
        said, site = [], Site()
        tunnel = supervisor.Tunnel([str(stand_in.program)], site, said.append, said.append)

        async def watch():
            async with tunnel.running():
                for text in texts:
                    await asyncio.to_thread(wait_until, lambda text=text: text in "".join(said))
                await asyncio.to_thread(then)

        asyncio.run(watch())
        return said, site

    return run


def test_a_failure_is_explained_once_and_tried_again(stand_in, supervise):
    for run in (1, 2):
        stand_in.log(run, *GREETING, OFFLINE, EXIT)
    stand_in.log(3, *created("first"))
    [failure, _, address], site = supervise(url_of("first"))
    assert failure == f"The tunnel did not start: cloudflared said {OFFLINE!r}."
    assert site.public_url == address
    assert stand_in.has_ended(3)


def test_an_address_outlasts_a_lost_connection(stand_in, supervise):
    stand_in.log(1, *created("first"), *[DISOWNED] * 4, CONNECTED, DISOWNED, RETRYING, RETRYING)
    said, site = supervise("cannot reach")
    assert (len(said), site.public_url, site.reach("localhost")) == (2, said[0], "connecting")

    stand_in.log(2, *created("first"), RETRYING, CONNECTED)
    assert supervise("at the same address")[1].reach("localhost") == "everywhere"


def test_a_tunnel_that_cloudflare_has_forgotten_is_replaced(stand_in, supervise):
    stand_in.log(1, IGNORE_SIGTERM, *created("first"), CONNECTED, *[DISOWNED] * 5)
    stand_in.log(2, *created("second"))
    supervise("no longer knows it", "has changed", url_of("second"))
    wait_until(lambda: stand_in.has_ended(1))


def test_a_tunnel_that_gives_no_address_is_given_up(supervise, monkeypatch):
    monkeypatch.setattr(supervisor, "ADDRESS_SECONDS", 0)
    monkeypatch.setattr(supervisor, "FIRST_PAUSE", 60)
    assert supervise("gave no address")[1].reach("localhost") == "connecting"


def test_a_program_that_cannot_run_is_named(stand_in, supervise):
    stand_in.program.write_bytes(b"\x7fELF for another processor")
    assert "cannot run" in supervise("did not start")[0][0]


def test_the_tunnel_ends_even_if_its_keeper_was_killed(stand_in, supervise):
    def kill_keeper():
        keeper = psutil.Process(stand_in.start_of(1)["pid"]).parent().parent()
        assert keeper.parent() == psutil.Process()
        keeper.kill()
        wait_until(lambda: not keeper.is_running())

    stand_in.log(1, *created("first"))
    supervise(url_of("first"), then=kill_keeper)
    wait_until(lambda: stand_in.has_ended(1))


def test_visitors_requests_in_the_log_are_neither_believed_nor_repeated(stand_in, supervise):
    failed = f"{TIME} ERR Request failed dest={url_of('first')}/t/BCDFGH?{url_of('other')} "
    stand_in.log(1, *created("first"), "x" * 200_000, CONNECTED, failed + RETRYING, EXIT)
    said = supervise("keeps trying")[0]
    assert said[:2] == [url_of("first"), "The tunnel has stopped: cloudflared ended."]


@pytest.mark.parametrize(
    ("platform", "advice"),
    [("darwin", "brew install"), ("win32", "winget install"), ("linux", "pkg.cloudflare.com")],
)
def test_without_cloudflared_it_says_how_to_install_it(platform, advice, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(NlkError, match=advice):
        cloudflared.find_program(platform)


def test_what_cannot_be_shared_is_refused_before_anything_starts(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "not found" in nlk("serve", "--share").output
    assert "leave out" in nlk("serve", "--share", "--public-url", "https://cards.example").output
