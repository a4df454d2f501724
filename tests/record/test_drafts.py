import os
import signal
import subprocess
import sys
import threading
import time

import pytest

from nlk.record import drafts
from nlk.record.files import drafted, write_atomically

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")

WRITER = """
import signal, sys, time
from pathlib import Path
from nlk.record.files import drafted

signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, getattr(signal, sys.argv[2]))
with drafted(Path(sys.argv[1])) as draft:
    draft.write_text("new")
    Path(f"{draft}-wal").touch()
    print(flush=True)
    while not Path(sys.argv[1]).with_name("go on").exists():
        time.sleep(0.01)
"""


@pytest.fixture
def writing(tmp_path):
    """Starts a process, and returns it once it is in the middle of replacing game.nlk."""
    started = []

    def start(on_hang_up="SIG_DFL"):
        (tmp_path / "game.nlk").write_text("old")
        command = [sys.executable, "-c", WRITER, tmp_path / "game.nlk", on_hang_up]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        started[-1].stdout.readline()
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


def hidden(folder):
    return {path.name for path in folder.glob(".*")}


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_leaves_the_old_file_and_no_draft(tmp_path, writing, name):
    process = writing()
    assert len(hidden(tmp_path)) == 2
    process.send_signal(getattr(signal, name))
    assert process.wait(60) == -getattr(signal, name)
    assert not hidden(tmp_path)
    assert (tmp_path / "game.nlk").read_text() == "old"


@posix
def test_under_nohup_a_hang_up_changes_nothing(tmp_path, writing):
    process = writing("SIG_IGN")
    process.send_signal(signal.SIGHUP)
    (tmp_path / "go on").touch()
    assert process.wait(60) == 0
    assert (tmp_path / "game.nlk").read_text() == "new"


@posix
def test_the_next_writer_removes_a_killed_runs_draft_but_not_a_living_ones(tmp_path, writing):
    writing()
    living = hidden(tmp_path)
    for name in living:
        os.utime(tmp_path / name, (0, 0))
    killed = writing()
    killed.kill()
    killed.wait()
    assert len(hidden(tmp_path)) == 4
    write_atomically(tmp_path / "other.nlk", b"")
    assert hidden(tmp_path) == living


def test_another_machines_draft_goes_only_when_it_is_old(tmp_path):
    old = [".nlk-0123456789ab.tmp", ".nlk-00000000-999999999-0123456789ab.tmp-wal"]
    not_ours = [".nlk-notes.tmp", ".nlk-0123456789ab.tmp.bak"]
    fresh = ".nlk-00000000-999999999-ba9876543210.tmp"
    for name in (*old, *not_ours, fresh):
        (tmp_path / name).touch()
        if name != fresh:
            os.utime(tmp_path / name, (time.time() - 2 * 86400,) * 2)
    write_atomically(tmp_path / "game.nlk", b"")
    assert hidden(tmp_path) == {*not_ours, fresh}


def test_a_draft_may_be_a_folder(tmp_path):
    with drafts.draft_in(tmp_path) as draft:
        (draft / "inner").mkdir(parents=True)
    assert not hidden(tmp_path)


def test_signals_are_left_as_they_were_and_any_thread_may_write(tmp_path):
    before = signal.getsignal(signal.SIGTERM)
    with drafted(tmp_path / "one") as draft:
        draft.touch()
        thread = threading.Thread(target=write_atomically, args=(tmp_path / "two", b""))
        thread.start()
        thread.join()
    assert signal.getsignal(signal.SIGTERM) == before
    assert sorted(os.listdir(tmp_path)) == ["one", "two"]


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(pipe, b"record")
        assert reader.read() == b"record"
    assert pipe.is_fifo()
