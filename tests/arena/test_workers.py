import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from nlk.arena.workers import Workers
from tests.arena.test_arena import report
from tests.helpers import free_port


def die_once(number, mark):
    if number == 5 and not mark.exists():
        mark.touch()
        os._exit(9)
    return number


@pytest.fixture(scope="module")
def scheduler():
    """A real scheduler and three workers, as separate processes on loopback."""
    address = f"tcp://127.0.0.1:{free_port()}"
    dask, local = (
        [sys.executable, "-m", "dask"],
        ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"],
    )
    worker = [
        *dask,
        "worker",
        address,
        "--host",
        "127.0.0.1",
        "--nthreads",
        "1",
        "--no-nanny",
        *local,
    ]
    with ExitStack() as stack:
        for command in ([*dask, "scheduler", "--host", address, *local], worker, worker, worker):
            process = subprocess.Popen(
                command, cwd=Path(__file__).parents[2], stderr=subprocess.DEVNULL
            )
            stack.enter_context(process)
            stack.callback(process.kill)
        from distributed import Client

        with Client(address, timeout=120, set_as_default=False) as client:
            client.wait_for_workers(3, timeout=120)
        yield address


@pytest.mark.parametrize("dask", [False, True], ids=["processes", "dask"])
def test_a_killed_worker_loses_no_task_and_none_counts_twice(dask, request, tmp_path):
    with Workers(2, request.getfixturevalue("scheduler") if dask else None) as workers:
        results = list(workers.results(die_once, [(n, tmp_path / "died") for n in range(30)]))
    assert results == list(range(30))
    assert (tmp_path / "died").exists()


def test_an_arena_on_dask_gives_the_local_result(scheduler):
    bots = ("skilled", "random", "--decks", 6)
    assert report(*bots, "--scheduler", scheduler) == report(*bots)
