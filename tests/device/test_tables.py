"""A table on the device: what is stored and when, two tabs, and a store that fails."""

import asyncio
import copy
import re

import pytest

from nlk.device import scheduler
from nlk.record import parse_record
from nlk.table.codes import parse_code
from tests.device.tabs import Tab


async def joined(database, code):
    other = Tab(database)
    await other.ask("joinTable", code)
    return other


@pytest.mark.parametrize("seats", [4, 9])
async def test_a_whole_deal_is_played_and_kept(tab, seats):
    code = await tab.open(seats=seats, take="lowest")
    await tab.finish()
    name = tab.table["deal"]["replay"]
    record = parse_record(await tab.ask("record", name, "nlk"))
    [deal] = record.match.deals
    assert (len(deal.view.steps), record.match.rules.take) == (tab.scene["step"], "lowest")
    row = tab.database.get("deals", name)
    assert (row["table"], row["seat"], row["loser"]) == (code, 0, deal.result.loser)
    assert parse_record(await tab.ask("record", name, "json")) == record
    assert tab.engine_loads == 0
    # No server would take either name for one of its own.
    assert parse_code(code) is None
    assert not re.fullmatch(r"[\w-]+", name)
    await tab.ask("send", {"type": "start", "deal": 2})
    assert tab.table["deal"]["number"] == 2


async def test_a_killed_tab_comes_back_where_it_was_and_can_undo(tab):
    code = await tab.open()
    while not tab.state["can_undo"]:
        await tab.move()
    await tab.until(lambda: tab.is_active)
    tab.close()
    again = await joined(tab.database, code)
    assert (again.scene, again.table) == (tab.scene, tab.table)
    await again.ask("send", again.here("undo"))
    assert again.scene["step"] < tab.scene["step"]
    third = await joined(tab.database, code)
    assert (third.scene, third.table["deal"]["undos"]) == (again.scene, 1)


async def test_a_table_that_is_ordered_twice_is_made_once(tab):
    wanted = {"name": "Anna", "settings": {}, "start": True}
    assert await tab.ask("createTable", wanted, "MY0A1B2C") == "MY0A1B2C"
    made = copy.deepcopy(tab.database.shelves)
    assert await tab.ask("createTable", wanted, "MY0A1B2C") == "MY0A1B2C"
    assert tab.database.shelves == made


async def test_skipped_moves_share_a_save(tab):
    await tab.open(seats=9, pace="slow")
    while tab.is_active:
        await tab.move()
    before = tab.state
    await tab.ask("send", tab.here("skip"))
    await tab.until(lambda: tab.is_active)
    moves = tab.scene["step"] - before["scene"]["step"]
    assert tab.state["version"] - before["version"] <= 2 + moves // 25


async def test_of_two_tabs_that_answer_one_scene_only_one_moves(tab):
    code = await tab.open(pace="instant")
    while not (tab.is_active and len(tab.scene["legal"]) > 1):
        await (tab.move() if tab.is_active else tab.until(lambda: tab.is_active))
    other, step = await joined(tab.database, code), tab.scene["step"]
    first, second = tab.scene["legal"][:2]
    outcomes = await asyncio.gather(
        tab.refusal("send", tab.here("move", move=first)),
        other.refusal("send", other.here("move", move=second)),
    )
    assert outcomes == [None, "stale"]
    assert tab.database.get("tables", code)["moves"].split()[step].startswith(first)
    assert other.scene["step"] > step


async def test_a_second_tab_follows_and_takes_over_the_bots(tab, monkeypatch):
    monkeypatch.setattr(scheduler, "TAKE_OVER_SECONDS", 0.02)
    code = await tab.open()
    await tab.until(lambda: tab.is_active)
    other = await joined(tab.database, code)
    await tab.ask("send", tab.here("configure", settings={"level": "beginner", "pace": "fast"}))
    while tab.is_active:
        await tab.move()
    tab.close()
    await other.ask("catchUp")
    assert other.scene == tab.scene
    assert not other.host._room.is_ours
    await other.until(lambda: other.scene["step"] > tab.scene["step"] or other.scene["result"])
    assert other.host._room.is_ours


async def test_a_full_store_refuses_the_move_and_shows_nothing(tab):
    await tab.open()
    await tab.until(lambda: tab.is_active)
    tab.database.failure, heard = "store_full", len(tab.news)
    move = tab.here("move", move=tab.scene["legal"][0])
    assert (await tab.refusal("send", move), len(tab.news)) == ("store_full", heard)
    tab.database.failure = None
    assert await tab.refusal("send", move) is None


async def test_bots_wait_for_the_store_and_say_so(tab, monkeypatch):
    monkeypatch.setattr(scheduler, "RETRY_SECONDS", 0.01)
    await tab.open(pace="fast")
    while tab.is_active:
        await tab.move()
    tab.database.failure, step = "store_blocked", tab.scene["step"]
    await tab.until(lambda: tab.news[-1].get("code") == "store_blocked")
    assert tab.scene["step"] == step
    tab.database.failure = None
    await tab.until(lambda: tab.scene["step"] > step)


async def test_a_bot_that_breaks_is_told_of_and_asked_again(tab, monkeypatch):
    monkeypatch.setattr(scheduler, "RETRY_SECONDS", 0.01)
    await tab.open(pace="fast")
    while tab.is_active:
        await tab.move()
    with monkeypatch.context() as broken:
        broken.setattr(scheduler, "built_in_bot", lambda level: 1 / 0)
        await tab.until(lambda: tab.news[-1].get("code") == "no_engine")
    await tab.until(lambda: tab.news[-1]["type"] == "state")


async def test_bots_that_need_an_engine_say_if_it_fails_and_no_weaker_bot_stands_in(tab):
    tab.engine_works = False
    await tab.open(level="expert")
    while tab.news[-1].get("code") != "no_engine":
        await tab.until(lambda: tab.is_active or tab.news[-1]["type"] == "refused")
        if tab.is_active:
            await tab.move()
    assert not tab.is_active


@pytest.mark.parametrize(
    ("damage", "code"),
    [
        (lambda row: row.update(moves=row["moves"] + " Ah Ah"), "stored_damaged"),
        (lambda row: row.update(moves=None), "stored_damaged"),
        (lambda row: row.pop("format"), "stored_damaged"),
        (lambda row: row["sheet"]["settings"].update(seats=12), "stored_damaged"),
        (lambda row: row["sheet"]["round"].update(deck="7h"), "stored_damaged"),
        (lambda row: row["sheet"]["round"].update(cut=None), "stored_damaged"),
        (lambda row: row["sheet"].update(members=[]), "stored_damaged"),
        (lambda row: row.update(format=2), "stored_too_new"),
    ],
)
async def test_a_damaged_table_is_left_as_it_is_and_harms_no_other(tab, damage, code):
    sound, other = await tab.open(), Tab(tab.database)
    damaged = await other.open()
    await other.move()
    other.close()
    damage(row := tab.database.get("tables", damaged))
    kept = copy.deepcopy(row)
    assert await Tab(tab.database).refusal("joinTable", damaged) == code
    assert tab.database.get("tables", damaged) == kept
    assert await Tab(tab.database).refusal("joinTable", sound) is None


async def test_a_deleted_table_ends_in_every_tab(tab):
    code = await tab.open()
    await tab.until(lambda: tab.is_active)
    other = await joined(tab.database, code)
    await tab.ask("send", {"type": "delete"})
    assert await other.refusal("send", other.here("concede")) == "deleted"
    assert [(one.news[-1]["code"], one.news[-1]["final"]) for one in (tab, other)] == 2 * [
        ("deleted", True)
    ]
    assert await Tab(tab.database).refusal("joinTable", code) == "no_table_here"


async def test_what_would_strand_a_seat_is_refused(tab):
    await tab.open()
    assert await tab.refusal("send", {"type": "leave"}) == "needs_server"
    assert await tab.refusal("send", {"type": "hello"}) == "bad_message"
    assert await tab.refusal("createTable", {"name": "\n", "settings": {}}) == "bad_name"
