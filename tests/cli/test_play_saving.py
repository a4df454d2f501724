"""What ``nlk play`` keeps when it is cut off, and what saving costs."""

import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from nlk import Match, Record, read_record, write_record
from nlk.terminal.saved_match import SavedMatch
from tests.cli.test_play import NAMES, play
from tests.helpers import FIXTURES, played_out

# Plays as greedy, and in the second deal sends its own process the signals in its arguments.
INTERRUPTED = """
import os, signal, sys
from nlk import make_bot
from nlk.cli import main

path, *stops = sys.argv[1:]
deals = 0

def choose(view):
    global deals
    deals += not view.steps
    if deals == 2 and len(view.steps) == 5:
        for stop in stops:
            os.kill(os.getpid(), getattr(signal, stop))
    return make_bot("greedy").choose(view)

signal.signal(signal.SIGHUP, signal.SIG_IGN if len(stops) > 1 else signal.SIG_DFL)
main(["play", path, "--watch", "--deals", "3", "--seed", "1", "--bot", "__main__:choose"])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals.")
@pytest.mark.parametrize("stops", ["SIGHUP", "SIGHUP SIGTERM", "SIGKILL"])
def test_a_signal_loses_no_finished_deal(tmp_path, stops):
    """The second is a run under nohup, which outlives the hang-up."""
    command = [sys.executable, "-c", INTERRUPTED, "g.nlk", *stops.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stderr) == (-getattr(signal, stops.split()[-1]), b"")
    first, *rest = read_record(tmp_path / "g.nlk").match.deals
    assert first.result
    assert [len(deal.view.steps) for deal in rest] == ([] if stops == "SIGKILL" else [5])
    assert [path.name for path in tmp_path.iterdir()] == ["g.nlk"]


def test_a_closed_pipe_loses_no_finished_deal(tmp_path):
    options = ["--watch", "--deals", "999", "--seed", "1", "--bot", "greedy"]
    command = [sys.executable, "-m", "nlk", "play", tmp_path / "g.nlk", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as game:
        next(line for line in game.stdout if line.startswith(b"Losses"))
        assert read_record(tmp_path / "g.nlk").match.deals[0].result
        game.stdout.close()
        assert game.stderr.read() == b""
    assert read_record(tmp_path / "g.nlk").match.deals[0].result


def calls_for_prompts(path, deals, monkeypatch):
    """The Python calls from one prompt to the next, late in a match of this many deals."""
    match = Match(4)
    for _ in range(deals):
        match = match.add(match.next_deal(1).concede(3))
    write_record(Record(NAMES, match.add(match.next_deal(1))), path)
    answers, calls = iter(["draw", "keep", "quit"]), []

    def ask(*_):
        calls.append(0)
        sys.setprofile(count if len(calls) == 2 else None)
        return next(answers)

    def count(*_):
        calls[-1] += 1

    monkeypatch.setattr("nlk.terminal.keyboard.ask", ask)
    assert play(path).exit_code == 0
    assert len(read_record(path).match.deals[deals].view.steps) == 2
    return calls[1]


@pytest.mark.parametrize("name", ["g.nlk", "g.json"])
def test_a_prompt_takes_no_more_work_in_a_long_match(tmp_path, monkeypatch, name):
    short, long = (calls_for_prompts(tmp_path / name, deals, monkeypatch) for deals in (1, 200))
    assert 0 < long < 1.1 * short


@pytest.mark.parametrize("suffix", [".nlk", ".JSON"])
@pytest.mark.parametrize("fixture", ["record-v1.nlk", "record-v2.nlk"])
def test_each_save_is_what_write_record_gives(tmp_path, fixture, suffix):
    record = replace(read_record(FIXTURES / fixture), bots={})
    match = SavedMatch(record, tmp_path / f"saved{suffix}", seed=1)

    def check():
        match.save()
        write_record(match.record, tmp_path / f"whole{suffix}")
        assert match.path.read_bytes() == (tmp_path / f"whole{suffix}").read_bytes()

    for _ in range(2):
        check()
        match.cut(None)
        match.deal = played_out(match.deal)
        check()
        match.undo()
        check()
        match.deal = match.deal.concede(1)
        match.shuffle_next()
