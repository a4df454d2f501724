"""Who waits for whom at the coach. These tests assert order, never time."""

import asyncio
import threading

import pytest

from nlk import Record, engine
from nlk.record import to_text
from nlk.review import slices
from nlk.server import limits
from nlk.server.live import review_queue
from nlk.server.live.coach_queue import CoachQueue
from nlk.server.live.judging_queue import Case, JudgingQueue
from nlk.server.live.process import Process
from nlk.server.live.review_queue import ReviewQueue
from nlk.table.refusals import Refused
from tests.helpers import ending_for_three, shedding
from tests.server.in_process import Socket, running, table_at, until


@pytest.fixture
def coach(monkeypatch):
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0)
    monkeypatch.setattr(engine, "is_ready", lambda: True)
    queue = CoachQueue()
    yield queue
    queue.close()


def held_by(gate):
    """Work that keeps the coach's thread until the gate opens."""
    gate.wait(100)
    yield


def noted(done, name, pauses):
    for _ in range(pauses):
        done.append(name)
        yield
    return name


def test_a_table_waits_for_one_slice_of_a_visitors_twenty_requests(coach):
    async def test():
        gate, done = threading.Event(), []
        asked = [coach.run("gate", held_by(gate))]
        asked += [coach.run("visitor", noted(done, number, 3)) for number in range(20)]
        answers = asyncio.gather(*asked, coach.run("table", noted(done, "hint", 2)))
        await asyncio.sleep(0)
        gate.set()
        assert (await answers)[1:] == [*range(20), "hint"]
        assert done[:6] == [0, "hint", 0, "hint", 0, 1]

    asyncio.run(test())


@pytest.mark.parametrize("is_one_asker", [True, False])
def test_a_full_line_refuses_its_own_asker_and_a_full_coach_refuses_newcomers(coach, is_one_asker):
    async def test():
        gate, most = threading.Event(), limits.MAX_QUESTIONS_WAITING
        askers = ["0"] * most if is_one_asker else map(str, range(limits.MAX_ASKERS))
        waiting = asyncio.gather(*(coach.run(asker, held_by(gate)) for asker in askers))
        refused, admitted = ("0", "new") if is_one_asker else ("new", "0")
        more = [asyncio.create_task(coach.run(one, held_by(gate))) for one in (refused, admitted)]
        await asyncio.sleep(0)
        gate.set()
        with pytest.raises(Refused, match="busy"):
            await more[0]
        await asyncio.gather(waiting, more[1])
        await coach.run(refused, held_by(gate))

    asyncio.run(test())


@pytest.mark.parametrize(
    ("kind", "fields", "answer"),
    [("hint", {}, "advice"), ("hint", {"move": "7c"}, "verdict"), ("prove", {}, "proved")],
)
def test_a_move_is_made_while_its_players_question_waits(tmp_path, kind, fields, answer):
    async def test():
        async with running(tmp_path) as services:
            code = await table_at(services, shedding("7c Ad 7d 8d|8c 9d Td||"), pace="slow")
            anna, gate = await Socket.join(services, code), threading.Event()
            busy = asyncio.create_task(services.coach.run("visitor", held_by(gate)))
            anna.say(kind, id=1, deal=1, step=0, **fields)
            anna.say("move", id=2, deal=1, step=0, move="7c")
            anna.say("ping", id=3)
            await until(lambda: 3 in anna.answers)
            gate.set()
            await until(lambda: 1 in anna.answers)
            assert [(id, one["type"]) for id, one in anna.answers.items()] == [
                (id, "ack") for id in (2, 3, 1)
            ]
            assert answer in anna.answers[1]
            hinted = (await services.rooms.find(code)).table.round.hinted_seats
            assert hinted == ((0,) if kind == "hint" else ())
            await busy

    asyncio.run(test())


class Worker:
    """Does one word of a record's review in each call, and then lets the test act."""

    def __init__(self):
        self.calls, self.finished, self.after_call = [], [], lambda: None

    async def run(self, _function, record, _seats):
        self.calls.append(record)
        self.after_call()
        done = self.calls.count(record) / len(record.split())
        return review_queue._Report(done, whole="{}" if done == 1 else None)

    async def keep_review(self, replay, _text):
        self.finished.append(replay)


def reviewed(first, arrivals, asker_of=lambda name: name):
    """The order in which reviews end. ``arrivals`` has names and sizes by the worker's calls."""

    async def run():
        worker = Worker()
        queue = ReviewQueue(worker, worker, Process(None))

        def arrive():
            if arrival := arrivals.get(len(worker.calls)):
                name, size = arrival
                queue.add(name, f"{name} " * size, asker_of(name))
                ahead[name] = queue.progress(name)["ahead"]

        worker.after_call, ahead = arrive, {}
        queue.add("first", "first " * first, asker_of("first"))
        await queue.is_empty.wait()
        return worker.finished, ahead

    return asyncio.run(run())


@pytest.mark.parametrize("asker_of", [lambda name: name, lambda _: "one address"])
def test_a_short_review_overtakes_a_long_one_that_has_begun(asker_of):
    finished, ahead = reviewed(500, {10: ("equal", 500), 20: ("short", 50)}, asker_of)
    assert (finished, ahead) == (["short", "first", "equal"], {"equal": 1, "short": 0})


def test_a_visitors_first_review_comes_before_anothers_second():
    arrivals = {at: (f"first{at}", 50) for at in range(1, 10)} | {10: ("other", 50)}
    finished, _ = reviewed(50, arrivals, asker_of=lambda name: name[:5])
    assert finished[:3] == ["first", "other", "first1"]


def test_a_stream_of_short_reviews_does_not_starve_a_long_one():
    finished, _ = reviewed(100, {at: (f"short{at}", 10) for at in range(1, 200, 10)})
    assert 0 < finished.index("first") <= 10


def test_the_worker_takes_up_a_review_where_it_left_it(monkeypatch):
    monkeypatch.setattr(review_queue, "_jobs", {})
    one, other = (to_text(Record.of(ending_for_three(), (name, *"BCD"))) for name in "XY")
    before = review_queue._work_on(one, []).done
    job = review_queue._jobs[one]
    review_queue._work_on(other, [])
    assert review_queue._jobs[one] is job
    while not (report := review_queue._work_on(one, [])).whole:
        assert report.done >= before
    assert list(review_queue._jobs) == [other]


def test_one_visitors_history_does_not_hold_up_anothers_judgement():
    async def test():
        judged, no_reviews = [], asyncio.Event()

        class Judge:
            async def run(self, _function, case):
                await asyncio.sleep(0)
                judged.append(case.record)
                return {"version": 1}

        queue = JudgingQueue(Judge(), no_reviews, Process(None))
        for number in range(10):
            queue.add(Case(f"old {number}", 0), "192.0.2.1")
        queue.add(Case("new", 0), "192.0.2.2")
        no_reviews.set()
        await until(lambda: len(judged) == 11)
        assert judged.index("new") == 1

    asyncio.run(test())
