import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import pytest

from nlk.arena import run_duel, run_tournament
from nlk.arena.networks import Network
from nlk.arena.workers import Workers
from tests.arena.test_arena import timeless
from tests.helpers import free_port, wait_until


def die_once(number, mark):
    if number == 5 and not mark.exists():
        mark.touch()
        os._exit(9)
    return number


@pytest.fixture(scope="module")
def cluster():
    """A real scheduler and two workers, as separate processes on loopback. The tests use it up."""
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
    processes = []
    with ExitStack() as stack:
        for command in ([*dask, "scheduler", "--host", address, *local], worker, worker):
            process = subprocess.Popen(
                command, cwd=Path(__file__).parents[2], stderr=subprocess.DEVNULL
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            processes.append(process)
        from distributed import Client

        with Client(address, timeout=120, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, processes[0]


@pytest.fixture
def scheduler(cluster):
    return cluster[0]


@pytest.mark.parametrize("dask", [False, True], ids=["processes", "dask"])
def test_a_killed_worker_loses_no_task_and_none_counts_twice(dask, request, tmp_path):
    with Workers(2, request.getfixturevalue("scheduler") if dask else None) as workers:
        results = list(workers.results(die_once, [(n, tmp_path / "died") for n in range(30)]))
    assert results == list(range(30))
    assert (tmp_path / "died").exists()


def test_a_tournament_on_dask_gives_the_local_result_without_the_authors_files(
    scheduler, tmp_path, monkeypatch
):
    folder = tmp_path / "author"
    folder.mkdir()
    monkeypatch.chdir(folder)
    Path("far_away.py").write_text("def last(view): return view.legal_moves()[-1]")
    shutil.copy(files("nlk.engine") / "network.npz", "mine.npz")
    bots = ["far_away:last", "skilled:network=mine.npz", lambda view: view.legal_moves()[0]]
    here = timeless(run_tournament(bots, decks=2, records=tmp_path / "deals"))
    shutil.rmtree(tmp_path / "deals")

    def as_on_another_machine(network, _folder):
        shutil.rmtree(folder)
        return replace(network, copy=folder / "copy.npz")

    monkeypatch.setattr(Network, "copied_to", as_on_another_machine)
    there = run_tournament(bots, decks=2, records=tmp_path / "deals", scheduler=scheduler)
    assert timeless(there) == here


def test_a_lost_scheduler_is_a_clear_error_and_the_same_command_goes_on(cluster, tmp_path):
    """This comes last, as it ends the cluster."""
    (address, process), journal = cluster, tmp_path / "journal"
    arguments = ["greedy", "random", "--journal", str(journal)]
    command = [sys.executable, "-m", "nlk", "arena", *arguments, "--decks", "1000000"]
    with subprocess.Popen(
        [*command, "--scheduler", address],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as run:
        try:
            wait_until(lambda: journal.exists() and journal.read_text().count("\n") > 2)
            process.kill()
            printed, complaint = run.communicate(timeout=120)
        finally:
            run.kill()
    assert (run.returncode, "Loss share" in printed, "Traceback" in complaint) == (1, True, False)
    assert f"Error: lost the Dask scheduler at {address}. What was played is kept" in complaint
    decks = journal.read_text().count("\n")
    resumed = run_duel(["greedy", "random"], decks=decks, journal=journal)
    assert timeless(resumed) == timeless(run_duel(["greedy", "random"], decks=decks))
