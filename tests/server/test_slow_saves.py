"""New tables are refused while moves queue to be saved, and only then."""

import asyncio
from dataclasses import replace
from types import SimpleNamespace

import pytest

from nlk.server.live import process, room
from nlk.server.live.save_waits import SaveWaits
from nlk.table.refusals import Refused
from tests.server.in_process import running, table_at
from tests.server.test_bots_under_load import OPEN, readiness


def verdicts(*seconds):
    """Each second is how many saves end in it, and how long each of them took."""
    waits, found = SaveWaits(), []
    for now, (saves, took) in enumerate(seconds):
        for _ in range(saves):
            waits.note(now - took, now)
        found.append(waits.is_behind(now))
    return found


QUICK, SLOW, IDLE = (500, 0.002), (500, 1), (0, 0)


def test_a_lasting_queue_is_noticed_and_so_is_its_end():
    found = verdicts(*[QUICK] * 9, *[SLOW] * 5, *[QUICK] * 2)
    assert found == [False] * 12 + [True] * 3 + [False]


def test_so_is_one_whose_commits_are_seconds_apart():
    assert verdicts(*[IDLE, IDLE, (200, 3)] * 4)[-1]


def test_a_queue_is_forgotten_when_nobody_moves():
    found = verdicts(*[SLOW] * 5, *[IDLE] * 20)
    assert (found[4], found[-1]) == (True, False)


@pytest.mark.parametrize(
    "seconds",
    [
        pytest.param([QUICK, *[IDLE] * 30, (500, 30), SLOW, QUICK], id="one long stall"),
        pytest.param([QUICK, QUICK, SLOW] * 5, id="frequent hiccups"),
        pytest.param([(2, 0.5)] * 20, id="one table on a slow disk"),
        pytest.param([(500, 0.1)] * 20, id="a busy machine"),
    ],
)
def test_what_is_no_queue_refuses_nothing(seconds):
    assert not any(verdicts(*seconds))


def test_new_tables_are_refused_while_moves_wait_for_their_saves(tmp_path, monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(room, "time", clock)
    monkeypatch.setattr(process, "time", clock)

    async def test():
        async with running(tmp_path) as services:
            live = await services.rooms.find(await table_at(services, OPEN))
            save = services.storage.save

            async def slow_save(before, after):
                clock.now += 3
                return await save(before, after)

            monkeypatch.setattr(services.storage, "save", slow_save)
            for _ in range(4):
                services.rooms.require_space()
                await live.change(replace)
            with pytest.raises(Refused, match="full"):
                services.rooms.require_space()
            assert await readiness(services) == (503, "full: moves are queueing to be saved")
            assert await services.rooms.find(live.table.code) is live
            clock.now += 20
            services.rooms.require_space()
            assert await readiness(services) == (200, "ready")

    asyncio.run(test())
