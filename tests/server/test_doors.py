"""Starting up, limits, and bad input at every door."""

import json
import re
import socket
import sqlite3
from contextlib import suppress
from dataclasses import replace

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from nlk.record import read_record, to_text
from nlk.server import limits
from nlk.server.http.site import Site
from nlk.server.listening import listen
from tests.cli.test_commands import nlk
from tests.helpers import FIXTURES
from tests.server.harness import Client, Server, new_key


def one_line_error(*options):
    result = nlk("serve", "--no-browser", *options)
    assert result.exit_code == 1
    [line] = result.output.splitlines()
    return line


def test_it_says_how_to_let_friends_in(server):
    assert server.url in server.output
    assert "--lan" in server.output
    assert server.http("/api/tables/BCDFGH/invitation")[1]["local"]


def test_links_lead_to_the_home_network_and_not_to_loopback():
    site = Site(lan_url="http://192.0.2.7:8655")
    assert site.address_for_friends("http", "127.0.0.1:8655") == "http://192.0.2.7:8655"
    assert site.address_for_friends("http", "den.local:8655") == "http://den.local:8655"


@pytest.mark.parametrize(
    ("site", "host", "reach"),
    [
        (Site(), "localhost:8655", "computer"),
        (Site(), "[::1]:8655", "computer"),
        (Site(lan_url="http://192.168.1.7:8655"), "127.0.0.1:8655", "home"),
        (Site(), "den.local:8655", "home"),
        (Site("https://cards.lan"), "localhost", "home"),
        (Site("https://cards.example/nlk", "http://10.0.0.7"), "10.0.0.7", "everywhere"),
        (Site(is_connecting=True), "localhost", "connecting"),
    ],
)
def test_the_lobby_is_told_who_can_follow_a_link(site, host, reach):
    assert site.reach(host) == reach


def test_a_link_with_a_chat_apps_punctuation_still_gets_the_page(server):
    page = server.http("/")[1]
    for path in ("/t/BCDFGH)./", "/t/BCDFGH%E3%80%82", "/d/a_/.", "/learn.", "/puzzles/", "/)."):
        assert server.http(path)[1] == page, path
    for path in ("/learn.js", "/.env", "/api/", "/t"):
        assert server.http(path)[0] == 404, path
    assert Site("https://cards.example").knows("cards.example.")


def test_what_stops_a_start_is_said_in_one_line(server, tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "tables.sqlite").write_text("not a database, though it has the name" * 99)
    assert f"port {server.port} is in use" in one_line_error("--port", server.port)
    assert "cannot keep tables" in one_line_error("--port", 0, "--data", tmp_path / "file" / "in")
    assert "is damaged: its header" in one_line_error("--port", 0, "--data", tmp_path)
    assert "another nlk is using" in one_line_error("--port", 0, "--data", server.data)
    assert "not an address like" in one_line_error("--public-url", "example.org")


def test_a_newer_database_is_left_alone(tmp_path):
    with sqlite3.connect(tmp_path / "tables.sqlite") as database:
        database.executescript(
            "CREATE TABLE nlk_schema (version); INSERT INTO nlk_schema VALUES (99)"
        )
    assert "use a newer nlk" in one_line_error("--port", 0, "--data", tmp_path)


def test_other_sites_are_kept_out(server):
    code = server.new_table(new_key())
    with pytest.raises(InvalidStatus, match="403"):
        Client(server, code, origin="https://elsewhere.example")
    assert Client(server, code, origin=server.url).table["code"] == code
    assert server.http("/api/tables", {}, Origin="null")[0] == 403
    assert server.http("/", Host="rebound.example")[0] == 403
    policy = server.http("/")[2]["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_behind_a_proxy_with_a_path(tmp_path):
    with Server(
        tmp_path, "--public-url", "HTTPS://Cards.Example:443/nlk/", "--max-tables", 1
    ) as server:
        for prefix in ("", "/nlk"):  # The proxy may strip it, or not.
            assert (
                b'<base href="/nlk/"' in server.http(f"{prefix}/t/BCDFGH", Host="cards.example")[1]
            )
        link = server.http("/nlk/api/tables/bcdfgh/invitation")[1]["link"]
        assert link == "https://cards.example/nlk/t/BCDFGH"
        host = Client(
            server, server.new_table(key := new_key()), key, origin="https://cards.example"
        )
        status, refusal, _ = server.http("/api/tables", {"key": key, "name": "Anna"})
        assert (status, refusal["code"]) == (503, "server_full")
        host.do("start", deal=1)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "{",
        "[" * 2000,
        b"\xff",
        '{"type":"move"}',
        '{"type":"lock","on":1}',
        '{"type":"\\ud800"}',
    ],
)
def test_a_bad_message_is_refused_and_the_connection_goes_on(server, text):
    [anna] = server.table(start=False)
    anna.socket.send(text)
    assert anna.receive()["code"] == "bad_message"
    anna.do("ping")


def test_a_huge_message_or_a_flood_ends_only_that_connection(server):
    anna, bela, csilla = server.table("Béla", "Csilla", start=False)
    bela.socket.send("x" * (limits.MAX_MESSAGE + 1))
    with pytest.raises(ConnectionClosed, match="1009"):
        bela.until(lambda: False)
    for _ in range(2 * limits.MESSAGES[0]):
        try:
            csilla.socket.send('{"type":"ping"}')
        except ConnectionClosed:
            break
    csilla.until(lambda: csilla.heard[-1].get("code") == "too_fast")
    anna.do("ping")


def test_a_full_burst_is_answered_and_a_far_bigger_one_is_told_why_not(server):
    [anna] = server.table(start=False)
    burst = range(limits.MESSAGES[0])
    for number in burst:
        anna.socket.send(json.dumps({"type": "lock", "id": number, "on": number % 2 == 0}))
    anna.until(lambda: anna.heard[-1].get("id") == burst[-1])
    assert [message["id"] for message in anna.heard if message["type"] == "ack"] == [*burst]
    with suppress(ConnectionClosed):
        while True:
            anna.socket.send('{"type":"ping"}')
    anna.until(lambda: anna.heard[-1].get("code") == "too_fast")
    with pytest.raises(ConnectionClosed, match=r"1013 .* too_fast"):
        anna.receive()


def test_watchers_are_limited(server):
    code = server.new_table(key := new_key())
    watchers = [Client(server, code) for _ in range(limits.MAX_WATCHERS + 1)]
    assert [watcher.first.get("code") for watcher in watchers[-2:]] == [None, "too_many_watchers"]
    assert Client(server, code, key).table["watchers"] == limits.MAX_WATCHERS


def test_a_refused_upload_keeps_its_released_code_and_lists_reasons_to_translate(server):
    record = (FIXTURES / "record-v1.nlk").read_bytes()
    problem = server.http("/api/deals", record.replace(b"Moves:", b"Moves: take", 1))[1]
    assert (problem["code"], problem["details"]) == ("bad_input", {"reason": problem["message"]})
    assert problem["reasons"][-1]["code"] == "still_collecting"
    beyond = server.http("/api/deals?deal=99", record)[1]
    assert (beyond["code"], beyond["reasons"][0]["code"]) == ("bad_input", "no_deal_in_record")


def test_an_uploaded_deal_keeps_its_own_mark_of_undos(server):
    record = read_record(FIXTURES / "record-v1.nlk")
    marked = to_text(replace(record, undos={1: 3})).encode()
    links = [server.http(f"/api/deals?deal={number}", marked)[1]["replay"] for number in (1, 2)]
    assert [server.http(f"/api/deals/{link}")[1]["undos"] for link in links] == [0, 3]


def test_bad_requests_get_clear_refusals(server):
    wanted = {"key": new_key(), "name": "Anna", "settings": {"seats": 10}}
    assert "settings.seats" in server.http("/api/tables", wanted)[1]["message"]
    assert server.http("/api/tables", json.dumps("x" * 5000).encode())[0] == 413
    assert server.http("/api/deals/%00")[1]["code"] == "no_deal"
    assert server.http("/web/%2e%2e/protocol.py")[0] == 404


def test_a_huge_upload_hears_its_refusal(server):
    huge = b"x" * 30_000_000
    assert server.http("/api/deals", huge)[1]["code"] == "too_big"
    assert server.http("/api/nowhere", huge)[0] == 404


@pytest.mark.parametrize(
    "rest",
    [
        "Content-Length: 999999999\r\n\r\n",
        f"Transfer-Encoding: chunked\r\n\r\nFFFFF\r\n{'x' * 9000}",
    ],
    ids=["announced", "chunked"],
)
def test_a_body_is_refused_before_all_of_it_has_come(server, rest):
    with socket.create_connection(("127.0.0.1", server.port), timeout=15) as client:
        client.sendall(f"POST /api/tables HTTP/1.1\r\nHost: localhost\r\n{rest}".encode())
        assert client.recv(12) == b"HTTP/1.1 413"


def test_small_messages_are_sent_without_delay():
    with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        accepted = listener.accept()[0]
    with accepted:
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_scripts_are_sent_compressed_and_as_javascript(server):
    headers = server.http("/web/board/board.js", **{"Accept-Encoding": "gzip"})[2]
    assert (headers["Content-Encoding"], headers.get_content_type()) == ("gzip", "text/javascript")


def test_the_clients_files_are_kept_for_ever_only_under_their_own_hash(server):
    [folder] = set(re.findall(r'"(client-\w+)/web/', server.http("/")[1].decode()))
    ours, older = (server.http(f"/{name}/web/main.js") for name in (folder, "client-0"))
    assert (ours[0], ours[1]) == (200, older[1])
    assert ["immutable" in answer[2]["Cache-Control"] for answer in (ours, older)] == [True, False]
    assert server.http(f"/{folder}/web/__init__.py")[0] == 404


@pytest.mark.parametrize("path", ["/", "/web/icon.svg", "/web/device/worker.js", "/api/rules/en"])
def test_whatever_can_run_by_itself_has_a_security_policy(server, path):
    assert "default-src 'none'" in server.http(path)[2]["Content-Security-Policy"]
