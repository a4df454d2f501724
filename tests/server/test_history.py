"""What the server does for a browser's history: a deal's facts, and judging at low priority."""

import asyncio
from dataclasses import replace
from types import SimpleNamespace

import pytest

from nlk import Record
from nlk.api.summaries import facts_of
from nlk.record import to_text
from nlk.review.own_play import judge_own_play
from nlk.server import limits
from nlk.server.live.judging_queue import Case, JudgingQueue
from nlk.server.live.process import Process
from nlk.server.live.review_queue import ReviewQueue
from nlk.table.refusals import Refused
from tests.helpers import ending_for_three, fresh_deal, played_out, wait_until

RECORD = Record.of(ending_for_three())
TEXT = to_text(RECORD)


def test_hints_and_cover_count_only_for_the_seat_that_had_them():
    deal = played_out(fresh_deal())
    step = next(at for at, step in enumerate(deal.view.steps) if step.seat == 2)
    record = replace(Record.of(deal), bots={3: "expert"}, hints={0: (1,)}, bot_moves={0: (step,)})
    facts = [facts_of(record, seat) for seat in (0, 1, 2, None)]
    assert [(one["hints"], one["covered"]) for one in facts] == [
        (False, False),
        (True, False),
        (False, True),
        (True, True),
    ]
    assert (facts[0]["bots"], facts[0]["from_position"]) == ([None] * 3 + ["expert"], False)


def test_a_deals_facts_and_its_judgement_are_served(server):
    replay = server.http("/api/deals", TEXT.encode())[1]["replay"]
    assert server.http(f"/api/deals/{replay}/seats/1")[1] == facts_of(RECORD, 1)
    assert server.http(f"/api/deals/{replay}/seats/8")[0] == 400
    assert server.http("/api/deals/nothing/seats/1")[1]["code"] == "no_deal"

    wanted = {"record": TEXT, "seat": 0}
    wait_until(lambda: server.http("/api/judgements", wanted)[0] != 202, 400)
    assert server.http("/api/judgements", wanted)[1] == judge_own_play(RECORD, 0)
    for wrong in ({"seat": 8}, {"record": "NLK record 1\nSeet"}, {"record": 7}):
        assert server.http("/api/judgements", wanted | wrong)[0] == 400
    assert server.http("/api/judgements", wanted | {"record": "x" * 200_001})[0] == 413


class Worker:
    """Hands each piece of work to the test, which says what comes of it."""

    def __init__(self):
        self.asked = asyncio.Queue()

    async def run(self, _function, subject, *_more):
        self.asked.put_nowait((subject, outcome := asyncio.Future()))
        return await outcome


def queues():
    async def keep_review(_replay, _text):
        pass

    worker, process = Worker(), Process(None)
    reviews = ReviewQueue(SimpleNamespace(keep_review=keep_review), worker, process)
    return worker, reviews, JudgingQueue(worker, reviews.is_empty, process)


def test_judging_gives_way_to_a_review_between_two_slices():
    async def run():
        worker, reviews, judging = queues()
        judging.add(case := Case("mine", 0), "192.0.2.1")
        judging.add(case, "192.0.2.1")  # As a second tab might.
        _, first_slice = await worker.asked.get()
        reviews.add("replay", "reviewed", "192.0.2.2")
        first_slice.set_result(None)
        order = []
        reports = [SimpleNamespace(whole=whole, done=0, partial=None) for whole in (None, "{}")]
        for result in (*reports, {"version": 1}):
            subject, outcome = await worker.asked.get()
            order.append(subject)
            outcome.set_result(result)
        assert order == ["reviewed", "reviewed", case]
        assert await judging.answer(case, 60) == {"version": 1}
        assert worker.asked.empty()

    asyncio.run(run())


def test_a_failure_is_said_once_and_a_full_queue_takes_no_more():
    async def run():
        worker, _, judging = queues()
        judging.add(case := Case("mine", 0), "192.0.2.1")
        assert await judging.answer(case, 0) is None
        (await worker.asked.get())[1].set_exception(OSError())
        with pytest.raises(Refused, match="failed"):
            await judging.answer(case, 60)
        assert case not in judging
        for number in range(limits.MAX_JUDGEMENTS_WAITING):
            judging.add(Case(str(number), 0), "192.0.2.1")
        with pytest.raises(Refused, match="full"):
            judging.add(case, "192.0.2.1")

    asyncio.run(run())
