import asyncio
import gc
import time
import weakref
from unittest.mock import Mock, call

import pytest

from nlk.server import garbage
from nlk.server.live.rooms import IDLE_SECONDS
from nlk.server.services import Services
from tests.server.test_storage import using
from tests.table.tables import dealt, seated


def test_a_busy_server_is_stopped_only_once_its_memory_has_doubled(monkeypatch):
    monkeypatch.setattr(garbage, "gc", python := Mock(get_threshold=gc.get_threshold))
    monkeypatch.setattr(garbage, "sys", memory := Mock())
    collector, now = garbage.Collector(), 0

    def after(seconds, blocks, is_idle=False):
        nonlocal now
        now += seconds
        python.reset_mock()
        memory.getallocatedblocks.return_value = blocks
        collector.tick(now, is_idle)
        return [(name, *arguments) for name, arguments, _ in python.mock_calls]

    everything = [("unfreeze",), ("collect",), ("freeze",)]
    assert after(0, 100, is_idle=True) == everything
    assert after(1, 900) == [("collect", 1)]
    assert after(garbage.CHECK_SECONDS, 900) == [("collect",)]
    assert after(garbage.CHECK_SECONDS, 1700) == []
    assert after(garbage.CHECK_SECONDS, 1800) == [("collect",)]
    assert after(garbage.CHECK_SECONDS, 200, is_idle=True) == everything


@pytest.mark.parametrize(("sockets", "steps"), [(0, 1), (700, 1), (3000, 7), (50_000, 10)])
def test_a_crowd_has_its_young_garbage_collected_in_small_steps(sockets, steps, monkeypatch):
    loop = Mock()
    monkeypatch.setattr(garbage, "gc", python := Mock(get_threshold=gc.get_threshold))
    monkeypatch.setattr(garbage, "asyncio", Mock(get_running_loop=lambda: loop))
    garbage.Collector().collect_between_ticks(sockets)
    evenly = [call(0.1 * step / steps, python.collect, 1) for step in range(1, steps)]
    assert loop.call_later.mock_calls == evenly


def test_a_forgotten_room_is_freed_without_a_collection(tmp_path):
    async def forget(storage):
        rooms = Services(storage).rooms
        room = weakref.ref(await rooms.find(await rooms.add(dealt(seated("A")))))
        rooms.sweep(time.monotonic() + IDLE_SECONDS + 1)
        await asyncio.sleep(0)
        return room()

    gc.disable()
    try:
        assert using(tmp_path, forget) is None
    finally:
        gc.enable()
