"""Many messages at once, and clients that read slowly."""

import asyncio
from contextlib import asynccontextmanager
from typing import get_args

import pytest

from nlk.server import limits
from nlk.server.live import connection
from nlk.server.validation import Incoming
from tests.helpers import shedding
from tests.server.in_process import Socket, running, table_at, until

BURST = limits.MESSAGES[0]
VIEW = shedding("7c Ad|8c 9d|9c Td|")
_STEP = {"deal": 1, "step": 0}
_PLAYER = {"player": "nobody"}
FIELDS = {
    "hello": {"key": "k" * 22},
    "invite": {"key": "k" * 22, "name": "Program"},
    "move": _STEP | {"move": "7c"},
    "cut": {"deal": 1, "cards": 0},
    "react": {"reaction": "wow"},
    "configure": {"settings": {}},
    "answer": {"request": "none", "agree": True},
    "merge": _PLAYER | {"into": "other"},
    "play_to": {"losses": 3},
    "end_evening": {"evening": 1},
    "new_season": {"season": 2},
    **dict.fromkeys(("hint", "undo", "skip", "prove", "play_out"), _STEP),
    **{kind: {"deal": 1} for kind in ("start", "concede", "abandon")},
    **{kind: {"name": "Anna"} for kind in ("sit", "name_table")},
    **{kind: {"on": True} for kind in ("pause", "lock", "sit_out")},
    **dict.fromkeys(("cover", "remove", "unban", "dismiss", "hand_on"), _PLAYER),
}
KINDS = [get_args(kind.__annotations__["type"])[0] for kind in get_args(get_args(Incoming)[0])]


@asynccontextmanager
async def host_at_a_table(folder):
    async with running(folder) as services:
        yield await Socket.join(services, await table_at(services, VIEW))


@asynccontextmanager
async def watched_table(folder):
    """The host, a watcher, and a function that waits for a turn of the loop and of storage."""
    async with running(folder) as services:
        code = await table_at(services, VIEW)
        host = await Socket.join(services, code)
        watcher = await Socket.join(services, code, "w" * 22)
        yield host, watcher, lambda: services.storage.load(code)


def assert_sent_away(socket, code):
    assert (socket.heard[-1]["code"], socket.heard[-1]["final"]) == (code, False)
    assert socket.closed_with == (1013, code)


def replies(socket):
    return [message for message in socket.heard if message["type"] in ("ack", "refused")]


def test_a_full_burst_of_any_kind_is_answered_and_the_socket_stays_open(tmp_path):
    async def test():
        async with running(tmp_path) as services:
            for kind in sorted(set(KINDS) - {"delete"}):
                anna = await Socket.join(services, await table_at(services, VIEW, pace="slow"))
                for number in range(BURST):
                    anna.say(kind, id=number, **FIELDS.get(kind, {}))
                await until(lambda anna=anna: len(replies(anna)) == BURST or anna.closed_with)
                assert not anna.closed_with, kind
                assert len(anna.answers) == BURST, (kind, anna.heard[-1])

    asyncio.run(test())


def test_a_burst_of_messages_that_cannot_be_read_gets_a_refusal_each(tmp_path):
    async def test():
        async with host_at_a_table(tmp_path) as anna:
            for _ in range(BURST - 1):
                anna.say("nonsense")
            anna.say("ping", id=1)
            await until(lambda: anna.answers or anna.closed_with)
            assert [one.get("code") for one in anna.heard[1:-1]] == ["bad_message"] * (BURST - 1)

    asyncio.run(test())


def change_settings(host, times):
    for number in range(times):
        host.say("configure", id=number, settings={"timer": 100 + number})


def test_a_slow_readers_own_burst_waits_for_it_and_loses_nothing(tmp_path):
    async def test():
        async with watched_table(tmp_path) as (anna, watcher, next_turn):
            anna.is_reading.clear()
            change_settings(anna, BURST)
            await until(lambda: len(watcher.heard) > 5)
            for number in range(40):
                watcher.say("ping", id=number)
                await next_turn()
            assert anna.unread_by_server > BURST - limits.MAX_UNSENT // 2
            anna.is_reading.set()
            await until(lambda: len(anna.answers) == BURST or anna.closed_with)
            assert [one["type"] for one in anna.answers.values()] == ["ack"] * BURST
            assert not watcher.closed_with

    asyncio.run(test())


@pytest.fixture
def _patient_close(monkeypatch):
    monkeypatch.setattr(connection, "_FLUSH_SECONDS", 100)


@pytest.mark.usefixtures("_patient_close")
def test_one_who_does_not_read_the_news_is_told_why_they_are_dropped(tmp_path):
    async def test():
        async with watched_table(tmp_path) as (anna, watcher, _):
            watcher.is_reading.clear()
            change_settings(anna, limits.MAX_UNSENT + 5)
            await until(lambda: len(anna.answers) == limits.MAX_UNSENT + 5)
            watcher.is_reading.set()
            await until(lambda: watcher.closed_with)
            assert_sent_away(watcher, "too_slow")

    asyncio.run(test())


@pytest.mark.usefixtures("_patient_close")
def test_past_the_limit_a_socket_gets_its_answers_and_then_the_reason(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES", (BURST, 0))

    async def test():
        async with host_at_a_table(tmp_path) as anna:
            for number in range(3 * BURST):
                anna.say("ping", id=number)
            await until(lambda: anna.closed_with)
            assert list(anna.answers) == list(range(BURST))
            assert_sent_away(anna, "too_fast")

    asyncio.run(test())
