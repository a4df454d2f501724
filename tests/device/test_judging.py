"""The background judging on a device, and deals that came from a server."""

from nlk import Record
from nlk.record import to_text
from nlk.review.own_play import JudgingJob, judge_own_play
from tests.helpers import ending_for_three

RECORD = Record.of(ending_for_three())
TEXT = to_text(RECORD)


def count_slices(monkeypatch):
    slices = []
    monkeypatch.setattr(JudgingJob, "step", lambda job: slices.append(job))
    return slices


async def test_asking_again_and_again_gives_the_judgement(tab):
    while not (judgement := await tab.ask("judge", TEXT, 0)):
        pass
    assert judgement == judge_own_play(RECORD, 0)
    assert await tab.refusal("judge", TEXT, 8)
    assert await tab.refusal("judge", "NLK record 1\nSeet", 0)


async def test_nothing_is_judged_while_a_bot_is_to_move(tab, monkeypatch):
    slices = count_slices(monkeypatch)
    await tab.open(pace="fast")
    await tab.until(lambda: tab.is_active)
    await tab.ask("judge", TEXT, 0)
    assert len(slices) == 1
    tab.close()  # The bots stay due.
    while tab.is_active:
        await tab.move()
    await tab.ask("judge", TEXT, 0)
    assert len(slices) == 1


async def test_nothing_is_judged_while_a_review_is_made(tab, monkeypatch):
    slices = count_slices(monkeypatch)
    replay = (await tab.ask("uploadRecord", list(TEXT.encode()), 1))["replay"]
    await tab.ask("review", replay, 0)
    tab.close()  # The review stays unfinished.
    assert (await tab.ask("judge", TEXT, 0), slices) == (None, [])


async def test_a_servers_deal_in_the_history_opens_with_no_second_copy(tab):
    tab.database.put("records", {"id": "Zq3v8Kp-2xLm_9Ta", "format": 1, "record": TEXT})
    assert await tab.ask("record", "my.Zq3v8Kp-2xLm_9Ta", "nlk") == TEXT
    assert len(tab.database.shelves["records"]) == 1
