"""A real server, as its clients meet it."""

import asyncio
import json
import re
import time

import pytest

from nlk import make_bot
from nlk.record import parse_record
from nlk.server.live.outbox import Outbox
from nlk.server.live.rooms import IDLE_SECONDS
from nlk.server.services import Services
from nlk.server.storage.sql import SqlStorage
from nlk.server.storage.sqlite import Sqlite
from nlk.table import dealing, seating
from nlk.table.schedule import Chosen
from tests.helpers import wait_until
from tests.server.harness import Client, Server, mover, new_key, play
from tests.table.tables import online, seated


def cards_in(value):
    return set(re.findall(r'"(?:draw:)?([2-9TJQKA][cdhs])"', json.dumps(value)))


def test_nobody_is_sent_a_secret_and_the_record_proves_the_deal(server):
    anna, bela = people = server.table("Béla")
    watcher = Client(server, anna.code)
    play(people, until=lambda: anna.scene["phase"] == 2 and anna.scene["trick"])
    latecomer = Client(server, anna.code)
    assert len(latecomer.first["steps"]) == 8
    mover(people).do("concede", deal=1)
    replay = anna.do("ping").table["deal"]["replay"]
    record = parse_record(server.http(f"/api/deals/{replay}/record.nlk")[1])
    deck = list(map(str, record.match.deals[0].deck))

    for client in (anna, bela, watcher.do("ping")):
        states = [m for m in client.heard if m["type"] == "state"]
        sealed = next(s["table"]["deal"] for s in states if s["table"] and s["table"]["deal"])
        assert sealed["hash"] == record.seals[0].hash
        for state in states:
            scene, text = state["scene"], json.dumps(state)
            assert not [s for s in (anna.key, bela.key, record.seals[0].salt) if s in text]
            assert cards_in(state) <= set(deck[: 32 - scene["talon"]] if scene else [])
            if scene and not scene["result"]:
                listed = [
                    seat for seat, pile in enumerate(scene["piles"]) if pile["hand"] is not None
                ]
                assert set(listed) <= {client.table["seat"]}
                assert scene["phase"] == 1 or scene["turn"] in listed or not scene["legal"]
                assert replay not in text
    assert anna.code not in json.dumps(server.http(f"/api/deals/{replay}")[1])


def test_open_hands_are_listed_to_all(server):
    [anna] = server.table(open_hands=True)
    play([anna], until=lambda: anna.scene["phase"] == 2)
    watcher = Client(server, anna.code)
    assert all(len(pile["hand"]) == pile["cards"] for pile in watcher.scene["piles"])
    assert len(watcher.first["steps"]) == watcher.scene["step"]


def test_a_repeat_is_harmless_and_a_stale_or_foreign_move_is_refused(server):
    people = server.table("B", "C", "D")
    first = mover(people)
    other, place = next(person for person in people if person is not first), first.place
    assert other.ask("move", **place, move="draw") == "not_your_turn"
    assert first.ask("move", **place, move="draw:7h") == "bad_message"
    assert first.ask("move", **place, move="take") == "still_collecting"
    first.do("move", **place, move="draw").do("move", **place, move="draw")
    assert first.scene["step"] == 1
    assert first.ask("move", **place, move="keep") == "stale"
    assert first.ask("move", deal=2, step=1, move="keep") == "stale"
    assert other.ask("move", **place, move="draw") == "stale"


def test_after_a_kill_the_same_deal_goes_on_with_its_bots_and_timer(tmp_path):
    with Server(tmp_path) as server:
        [anna] = server.table(level="expert")
        play([anna], until=lambda: anna.scene["step"] > 10)
        anna.do("configure", settings=anna.table["settings"] | {"timer": 1})
        seal, steps = anna.table["deal"]["hash"], anna.scene["step"]
        server.kill()
        server.start()
        anna = anna.again()
        assert (anna.table["deal"]["hash"], anna.table["seat"]) == (seal, 0)
        assert anna.scene["step"] >= steps
        anna.until(lambda: not anna.my_turn).until(lambda: anna.my_turn)
        assert not anna.table["deal"]["seats"][0]["covered"]
        anna.do("cover", player=anna.table["you"]).until(lambda: anna.scene["result"])
        record = server.http(f"/api/deals/{anna.table['deal']['replay']}/record.json")[1]
        assert parse_record(json.dumps(record)).seals[0].hash == seal


def test_the_table_outlives_everyone_dropping_at_once(server):
    anna, bela = people = server.table("Béla")
    mover(people)
    for person in people:
        person.socket.close()
    time.sleep(1)
    back = anna.again()
    assert (back.scene, back.table["host"]) == (anna.scene, anna.table["you"])
    assert bela.again().table["seat"] == 1


def test_a_regular_stands_in_for_the_host_until_they_are_back(server):
    anna, bela = server.table("Béla")
    anna.socket.close()
    bela.until(lambda: bela.table["host"] == bela.table["you"])
    assert bela.table["stands_in_for"] == anna.table["you"]
    play([bela], until=lambda: bela.table["deal"]["seats"][0]["covered"])
    back = anna.again().do("return").table
    assert not back["deal"]["seats"][0]["covered"]
    assert (back["host"], back["stands_in_for"]) == (anna.table["you"], None)


def test_removing_and_deleting_reach_those_concerned(server):
    anna, bela, csilla = server.table("Béla", "Csilla")
    replay = anna.do("concede", deal=1).table["deal"]["replay"]
    anna.do("remove", player=bela.table["you"])
    bela.until(lambda: bela.heard[-1].get("code") == "removed")
    assert [bela.again().first["code"], Client(server, anna.code).first["code"]] == [
        "removed",
        "locked",
    ]
    assert csilla.ask("delete") == "not_host"
    anna.socket.send('{"type": "delete"}')
    csilla.until(lambda: csilla.heard[-1].get("code") == "deleted")
    assert anna.again().first["code"] == "no_table"
    assert server.http(f"/api/deals/{replay}")[0] == 404


def test_reactions_reach_everyone_within_a_limit(server):
    anna, bela = server.table("Béla", start=False)
    assert [anna.ask("react", reaction="wow") for _ in range(5)] == [None] * 4 + ["too_fast"]
    assert (
        bela.until(lambda: bela.heard[-1]["type"] == "reaction").heard[-1]["player"]
        == anna.table["you"]
    )


def test_a_code_is_found_however_it_is_typed(server):
    code = server.new_table(new_key())
    assert Client(server, f"{code[:3].lower()}-{code[3:]}").table["code"] == code


def test_a_lone_player_skips_undoes_and_has_an_ending_played_out(server):
    record = b"""NLK record 1
        Seat 0: A\nSeat 1: B\nSeat 2: C\nSeat 3: D\nDeal 1\nTurn: 0\nTrump: h
        Hand 0: 7c 7d Ad\nHand 1: 8c\nHand 2: 9c\nHand 3: Tc 8s 9s"""
    start = {"replay": server.http("/api/deals", record)[1]["replay"], "step": 0, "seat": 0}
    settings = {"level": "beginner", "pace": "slow"}
    wanted = {"key": (key := new_key()), "name": "A", "settings": settings, "play_on": start}
    anna = Client(server, server.http("/api/tables", wanted)[1]["code"], key)
    first = anna.place

    anna.do("move", **first, move="7c").do("skip", **anna.place).until(lambda: anna.my_turn)
    assert [step["step"] for step in anna.heard[-1]["steps"]][-2:] == [4, 5]
    anna.do("undo", **anna.place)
    assert (anna.scene["step"], anna.ask("move", **first, move="7c")) == (0, "stale")

    wait_until(lambda: anna.ask("prove", **anna.place) is None, seconds=300, every=0.6)
    assert (anna.heard[-1]["proved"], anna.ask("play_out", **anna.place)) == (False, "not_proved")
    anna.do("move", **anna.place, move="7c").do("skip", **anna.place).until(lambda: anna.my_turn)
    assert anna.do("prove", **anna.place).heard[-1]["proved"]
    asked = anna.place
    anna.do("play_out", **asked).do("play_out", **asked).do("skip", **asked)
    assert anna.until(lambda: anna.scene["result"]).table["past"][0]["undos"] == 1


def with_room(tmp_path, test):
    async def run():
        services = Services(SqlStorage(Sqlite(tmp_path / "t.sqlite")))
        code = await services.rooms.add(dealing.new_round(online(seated("A", pace="instant"))))
        try:
            await asyncio.wait_for(test(services, await services.rooms.find(code)), 60)
        finally:
            await services.stop()

    asyncio.run(run())


def test_idle_tables_leave_memory_and_come_back(tmp_path):
    async def test(services, room):
        services.rooms.sweep(time.monotonic() + IDLE_SECONDS + 1)
        assert services.rooms.open_count == 0
        assert (await services.rooms.find(room.table.code)).table == room.table

    with_room(tmp_path, test)


@pytest.mark.parametrize("slow_client", [False, True])
def test_neither_a_bots_error_nor_a_slow_client_stalls_a_table(tmp_path, slow_client, caplog):
    async def test(services, room):
        failures = [] if slow_client else [RuntimeError("out of order")]

        async def choose(_level, view):
            if failures:
                raise failures.pop()
            return Chosen(make_bot("greedy").choose(view))

        services.bots.choose = choose
        await room.change(lambda table: seating.leave(table, table.sheet.members[0]))
        await room.enter(outbox := Outbox())  # It never reads.
        while not room.table.is_over:
            await asyncio.sleep(0.02)
        assert outbox.is_closed
        assert ("out of order" in caplog.text) != slow_client

    with_room(tmp_path, test)
