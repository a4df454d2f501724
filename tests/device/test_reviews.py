import asyncio

from nlk import Record
from nlk.device.store import Store
from nlk.record import to_text
from nlk.review import review
from nlk.review.in_parts import ReviewJob
from tests.device.tabs import Tab
from tests.helpers import ending_for_three

DEAL = ending_for_three()


async def uploaded(tab):
    return (await tab.ask("uploadRecord", list(to_text(Record.of(DEAL)).encode()), 1))["replay"]


async def answers(tab, replay, seat):
    heard = [await tab.ask("review", replay, seat)]
    while "version" not in heard[-1]:
        await asyncio.sleep(0)
        heard.append(await tab.ask("review", replay, seat))
    return heard


async def test_the_askers_part_comes_first_and_the_whole_is_stored(tab):
    *queued, whole = await answers(tab, replay := await uploaded(tab), 2)
    first = next(answer["partial"] for answer in queued if "partial" in answer)
    assert [seat for seat, player in enumerate(first["players"]) if player] == [2]
    assert whole == review(DEAL) == tab.database.get("reviews", replay)["review"]


async def test_a_review_is_not_shown_as_finished_until_it_is_stored(tab, monkeypatch):
    replay, keep = await uploaded(tab), Store.keep_review
    is_writing, may_write = asyncio.Event(), asyncio.Event()

    async def keep_slowly(*arguments):
        is_writing.set()
        await may_write.wait()
        await keep(*arguments)

    monkeypatch.setattr(Store, "keep_review", keep_slowly)
    await tab.ask("review", replay, 0)
    await is_writing.wait()
    assert "version" not in await tab.ask("review", replay, 0)
    may_write.set()
    whole = (await answers(tab, replay, 0))[-1]
    after_reload = Tab(tab.database)
    assert (await after_reload.ask("review", replay, 0), after_reload.engine_loads) == (whole, 0)


async def test_a_full_store_still_lets_a_review_be_read(tab):
    replay, tab.database.failure = await uploaded(tab), "store_full"
    whole = (await answers(tab, replay, None))[-1]
    assert await answers(tab, replay, None) == [whole]
    assert not tab.database.get("reviews", replay)


async def test_a_failure_is_said_once_and_then_tried_again(tab, monkeypatch):
    replay = await uploaded(tab)
    with monkeypatch.context() as patch:
        patch.setattr(ReviewJob, "step", lambda job: DEAL.play("take"))
        await tab.ask("review", replay, 0)
        await asyncio.sleep(0.01)
    assert await tab.refusal("review", replay, 0) == "deal_over"
    assert (await answers(tab, replay, 0))[-1]["choices"]
