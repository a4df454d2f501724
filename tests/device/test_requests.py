"""All that a page asks of the device away from a table."""

import asyncio
import random
import re

from nlk import Deal, Record
from nlk.api import practice
from nlk.record import position_to_json, to_text
from nlk.review import advise
from nlk.review.in_parts import ReviewJob
from tests.device.tabs import Tab
from tests.helpers import FIXTURES

MATCH = list((FIXTURES / "record-v2.nlk").read_bytes())
ENDING = 4  # The number of a short deal in it.


async def upload(tab, number=ENDING):
    return (await tab.ask("uploadRecord", MATCH, number))["replay"]


async def reviewed(tab, name, seat=None):
    answers = [await tab.ask("review", name, seat)]
    while "ahead" in answers[-1]:
        await asyncio.sleep(0)
        answers.append(await tab.ask("review", name, seat))
    return answers


async def test_a_record_is_opened_shared_and_opened_elsewhere_under_the_same_name(tab):
    name, other = await upload(tab, 1), Tab(type(tab.database)())
    assert await other.refusal("replay", name) == "no_deal_here"
    fragment = await tab.ask("record", name, "link")
    assert await other.ask("uploadRecord", list(fragment.encode()), 1) == {
        "replay": name,
        "deals": 1,
    }
    assert await other.ask("replay", name) == await tab.ask("replay", name)
    assert await other.refusal("uploadRecord", list(fragment[:-9].encode()), 1) == "bad_input"
    assert await tab.refusal("uploadRecord", MATCH, 99) == "bad_input"


async def test_a_damaged_deal_says_so_and_its_file_mends_it(tab):
    name = await upload(tab)
    tab.database.get("records", name)["record"] = "NLK rec"
    assert await tab.refusal("replay", name) == "stored_damaged"
    assert await tab.refusal("replay", await upload(tab)) is None


async def test_play_goes_on_from_a_position(tab):
    name = await upload(tab, 1)
    scene = (await tab.ask("replay", name))["scenes"][80]
    await tab.open(play_on={"replay": name, "step": 80, "seat": scene["turn"]}, open_hands=True)
    assert tab.is_active
    assert [pile["hand"] for pile in tab.scene["piles"]] == [p["hand"] for p in scene["piles"]]
    await tab.finish()
    assert await tab.refusal("replay", tab.table["deal"]["replay"]) is None


async def test_hints_warnings_and_playing_out_use_the_engine(tab):
    puzzle = await tab.ask("puzzle", (await tab.ask("puzzles"))["today"])
    deal = practice.play_through(puzzle["position"], [])
    record = await tab.ask("studyRecord", puzzle["position"], [], [])
    assert record == to_text(Record.of(deal))
    name = (await tab.ask("uploadRecord", list(record.encode()), 1))["replay"]
    await tab.open(play_on={"replay": name, "step": 0, "seat": deal.turn}, level="expert")
    assert tab.engine_loads == 0
    assert (await tab.ask("send", tab.here("hint")))["advice"]["move"] == puzzle["solution"]
    wrong = next(move for move in tab.scene["legal"] if move != puzzle["solution"])
    assert (await tab.ask("send", tab.here("hint", move=wrong)))["verdict"]["grade"] == "very_bad"
    assert (await tab.ask("send", tab.here("prove")))["proved"]
    await tab.ask("send", tab.here("play_out"))
    await tab.until(lambda: tab.scene["result"])
    assert tab.scene["result"]["loser"] != deal.turn


async def test_study_needs_the_engine_only_for_advice(tab):
    deal = Deal.shuffled(4, 1)
    position, moves = position_to_json(deal.position), [f"draw:{deal.talon[0]}"]
    studied = await tab.ask("study", position, moves, False)
    assert (studied["scene"]["drawn"], tab.engine_loads) == (str(deal.talon[0]), 0)
    advised = await tab.ask("study", position, moves, True)
    assert advised["advice"]["move"] == advise(deal.play("draw").view)["move"]
    assert await tab.refusal("study", position, ["take"], False) == "still_collecting"
    assert await tab.refusal("puzzle", "none") == "no_puzzle"


def test_a_host_seeds_random_anew(tab):
    numbers = set()
    for _ in range(2):
        random.seed(1)  # As a snapshot would have it.
        Tab(tab.database)
        numbers.add(random.random())
    assert len(numbers) == 2


async def test_a_review_comes_in_parts_and_is_stored(tab):
    name = await upload(tab, 3)
    first, *later, whole = await reviewed(tab, name, 2)
    parts = [answer["partial"]["players"] for answer in later if "partial" in answer]
    assert first["done"] == 0
    assert [seat for seat, player in enumerate(parts[0]) if player] == [2]
    await asyncio.sleep(0.01)
    assert tab.database.get("reviews", name)["review"] == whole
    assert re.fullmatch("[0-9a-f]{12}", whole["network"])
    again = Tab(tab.database)
    assert (await reviewed(again, name), again.engine_loads) == ([whole], 0)


async def test_a_review_that_cannot_be_stored_is_shown_all_the_same(tab):
    name = await upload(tab)
    tab.database.failure = "store_full"
    assert "version" in (await reviewed(tab, name))[-1]


async def test_a_move_waits_for_no_slice_of_a_review(tab, monkeypatch):
    slices = []
    monkeypatch.setattr(ReviewJob, "step", lambda job: slices.append(job))
    await tab.open()
    await tab.until(lambda: tab.is_active)
    await tab.ask("review", await upload(tab), None)
    while not slices:
        await asyncio.sleep(0)
    before, at_answer = len(slices), []
    tab.database.on_change = lambda: at_answer.append(len(slices))
    await tab.ask("send", tab.here("move", move=tab.scene["legal"][0]))
    assert at_answer[0] == before
