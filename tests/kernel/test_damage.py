"""A damaged cache is compiled again. One tiny function stands in for the engine."""

import os
import sqlite3
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest

from nlk.engine import loading
from nlk.kernel import checked_cache, integrity, jit
from nlk.kernel.cache import DONE_FILE, LOCK_FILE


def flip_a_bit(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 3] ^= 1
    path.write_bytes(data)


HARMS = {
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-40]),
    "zeroed": lambda path: path.write_bytes(bytes(path.stat().st_size)),
    "one bit": flip_a_bit,
    "missing": lambda path: path.unlink(),
}


def triple(number):
    return 3 * number


def compiles(number=14):
    """Call the function as a new process would, and say whether it had to be compiled."""
    function = jit.compiled(triple)
    assert function(number) == 3 * number
    return not function.stats.cache_hits


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A cache that was filled long ago."""
    monkeypatch.setattr(jit, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(loading, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(integrity, "_first_report", threading.Lock())
    assert compiles()
    for path in tmp_path.rglob("*"):
        os.utime(path, (0, 0))
    return tmp_path


@pytest.fixture
def engine(folder, monkeypatch):
    """The loader, with that function for an engine. It lists where each compilation happened."""
    places = []

    def search(*_, **__):
        if compiles() and not places:
            places.append("here")

    def elsewhere():
        places.append("elsewhere")
        loading.compile_once()

    backend = SimpleNamespace(search=search, play_out=search)
    monkeypatch.setattr(loading, "load_backend", lambda: backend)
    monkeypatch.setattr(loading, "_compile_elsewhere", elsewhere)
    monkeypatch.setattr(loading, "_warm_up_thread", loading._start_warm_up)
    monkeypatch.setattr(loading, "_retry_at", None)
    integrity.mark_done(folder)
    return places


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize("kind", ["nbi", "nbc"])
def test_a_function_is_compiled_again_once_with_a_line_in_the_log(folder, caplog, kind, harm):
    [path] = folder.glob(f"*/*.{kind}")
    HARMS[harm](path)
    assert [compiles(), compiles()] == [True, False]
    [line] = caplog.messages
    assert str(path) in line


def test_an_index_that_leads_to_another_signatures_code_is_not_believed(folder):
    assert compiles(0.5)
    whole, fraction = sorted(folder.glob("*/*.nbc"))
    fraction.write_bytes(integrity.with_checksum(fraction.name, integrity.read_checked(whole)))
    assert [compiles(0.5), compiles(0.5)] == [True, False]


def test_a_cache_that_cannot_be_written_stops_nothing(folder, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(checked_cache._CheckedFiles, "save", full)
    assert compiles(0.5)


@pytest.mark.parametrize(
    ("pattern", "harm"),
    [
        *(("*/*.nbc", "one bit"), ("*/*.nbi", "emptied"), ("*/*.nb?", "missing")),
        *((DONE_FILE, "emptied"), (DONE_FILE, "one bit"), (DONE_FILE, "missing")),
    ],
)
def test_the_loader_notices_and_mends_it_in_another_process(folder, engine, caplog, pattern, harm):
    assert loading.is_compiled()
    for path in folder.glob(pattern):
        HARMS[harm](path)
    assert not loading.is_compiled()
    loading.ready_backend.__wrapped__()
    assert loading.is_compiled()
    assert not loading.is_down()
    assert engine == ["elsewhere"]
    assert len(caplog.messages) == 1


def test_a_sound_cache_is_loaded_in_silence(engine, caplog):
    loading.ready_backend.__wrapped__()
    assert (engine, caplog.messages) == ([], [])


def test_a_garbled_lock_still_locks(tmp_path):
    for name in (LOCK_FILE, f"{LOCK_FILE}-journal"):
        (tmp_path / name).write_bytes(b"garbled" * 999)
    with (
        loading._locked(tmp_path / LOCK_FILE),
        closing(sqlite3.connect(tmp_path / LOCK_FILE, timeout=0)) as other,
        pytest.raises(sqlite3.OperationalError, match="locked"),
    ):
        other.execute("BEGIN EXCLUSIVE")


def test_a_lock_that_cannot_be_opened_holds_nobody_up(folder, engine):
    (folder / DONE_FILE).unlink()
    (folder / LOCK_FILE).mkdir()
    loading.compile_once()
    assert loading.is_compiled()


def test_old_drafts_are_swept_but_not_one_that_is_being_written(folder):
    [index] = folder.glob("*/*.nbi")
    old, new = (index.with_name(f"{index.name}.tmp.{n}") for n in "01")
    old.touch()
    new.touch()
    os.utime(old, (0, 0))
    integrity.mark_done(folder)
    assert (old.exists(), new.exists()) == (False, True)


def test_an_engine_that_failed_is_down_until_a_later_try_succeeds(engine, monkeypatch, caplog):
    def out_of_memory():
        raise MemoryError("no memory")

    monkeypatch.setattr(loading, "_start_warm_up", loading._warm_up)
    monkeypatch.setattr(loading, "time", clock := SimpleNamespace(monotonic=lambda: 0))
    with monkeypatch.context() as patch:
        patch.setattr(loading, "load_backend", out_of_memory)
        loading._warm_up()
    assert [loading.is_down(), loading.is_down()] == [True, True]
    clock.monotonic = lambda: 31
    assert [loading.is_down(), loading.is_down()] == [True, False]
    assert caplog.messages == [
        "The engine did not start: no memory",
        "The engine has started after all.",
    ]
