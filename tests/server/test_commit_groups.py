"""Jobs that share a commit do not share their troubles."""

import asyncio
import shutil
import sqlite3
import threading
from contextlib import closing
from dataclasses import replace

import pytest

from nlk.server.live.process import Process
from nlk.server.storage import LocalFault, StorageError, committer, sqlite
from nlk.server.storage.committer import Committer
from nlk.server.storage.opening import open_database
from tests.server.test_storage import store, using
from tests.table.tables import seated


def in_one_group(database, *works):
    """The outcomes of these jobs, which all wait behind a first one."""

    async def run():
        has_begun, may_end = threading.Event(), threading.Event()
        first = asyncio.create_task(jobs.run(lambda: (has_begun.set(), may_end.wait())))
        await asyncio.to_thread(has_begun.wait)
        rest = [asyncio.create_task(jobs.run(work)) for work in works]
        await asyncio.sleep(0)
        may_end.set()
        await first
        return await asyncio.gather(*rest, return_exceptions=True)

    with closing(Committer(database)) as jobs:
        return asyncio.run(run())


def test_a_faulty_job_is_undone_alone(place, caplog):
    with closing(open_database(place)) as database:
        database.migrate()

        def write(*keys, then=lambda: "done"):
            def work():
                for key in keys:
                    database.execute("INSERT INTO reviews VALUES (?, '')", key)
                return then()

            return work

        outcomes = in_one_group(
            database,
            *(write("a"), write("b", then=lambda: 1 / 0), write("c"), write("d", "a"), write("e")),
        )
        stored = database.execute("SELECT replay FROM reviews ORDER BY 1").fetchall()
    assert outcomes[::2] == ["done"] * 3
    assert [type(outcome) for outcome in outcomes[1::2]] == [LocalFault] * 2
    assert stored == [("a",), ("c",), ("e",)]
    assert caplog.text.count("ZeroDivisionError") == 1


def test_only_a_general_failure_makes_a_process_unready():
    process = Process(storage=None)
    process.note_failure(LocalFault("one table's"))
    assert not process.storage_is_failing
    process.note_failure(StorageError("everyone's"))
    assert process.storage_is_failing


def test_a_group_that_reads_first_still_waits_for_a_busy_file(tmp_path):
    with closing(open_database(tmp_path)) as database:
        database.migrate()
        other = sqlite3.connect(database.name, isolation_level=None, timeout=0)
        with closing(other), database.transaction():
            database.execute("SELECT * FROM tables").fetchall()
            # Had the other got in here, the write that follows would fail at once.
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                other.execute("BEGIN IMMEDIATE")
            database.execute("INSERT INTO reviews VALUES ('a', '')")


def test_a_backups_snapshot_holds_up_no_save(place):
    lobby = using(place, lambda storage: store(storage, seated("A")))
    with closing(open_database(place, claim=False)) as backup, backup.transaction(snapshot=True):
        versions = "SELECT version FROM tables"
        assert list(backup.rows(versions)) == [(0,)]
        assert using(place, lambda storage: store(storage, lobby)).version == 1
        assert list(backup.rows(versions)) == [(0,)]


def test_a_commit_reaches_the_drive_on_macos_too(tmp_path):
    with closing(open_database(tmp_path)) as database:
        pragmas = ("fullfsync", "synchronous", "journal_mode")
        found = [database.execute(f"PRAGMA {name}").fetchone()[0] for name in pragmas]
    assert found == [1, 2, "wal"]


def test_in_a_lull_the_file_catches_up_with_its_log(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "_LULL_SECONDS", 0)

    async def save_and_rest(storage):
        table = await storage.save(None, seated("A"))
        await storage.heartbeat("me")
        shutil.copy(tmp_path / "live" / "tables.sqlite", tmp_path)
        return table

    table = using(tmp_path / "live", save_and_rest)
    assert using(tmp_path, lambda storage: storage.load(table.code)) == table


@pytest.mark.postgres
@pytest.mark.parametrize("held", ["a table", "an upload"])
def test_a_process_frozen_in_mid_save_holds_up_only_what_it_was_saving(cluster, held):
    url = cluster.new_database()

    async def play_on(storage):
        stuck, other = [
            await storage.save(None, replace(seated("A"), code=code))
            for code in ("BBBBBB", "CCCCCC")
        ]
        with closing(open_database(url)) as frozen, frozen.transaction():
            frozen.execute("SET idle_in_transaction_session_timeout = 0")
            frozen.execute("UPDATE tables SET changed = 1 WHERE code = 'BBBBBB'")
            frozen.execute("INSERT INTO deals VALUES ('up', 'up', 0, 0, '')")
            job = storage.save(stuck, stuck) if held == "a table" else storage.keep_record("up", "")
            waiting = asyncio.create_task(job)
            for _ in range(5):
                other = await storage.save(other, other)
                assert "me" in await storage.heartbeat("me")
            assert not waiting.done()
        await waiting
        assert (await storage.load("BBBBBB")).version == (held == "a table")

    using(url, play_on)


@pytest.mark.postgres
def test_a_lock_that_never_goes_fails_only_its_table(cluster, monkeypatch, caplog):
    url = cluster.new_database()
    monkeypatch.setattr(committer, "_PATIENCE_SECONDS", 0)

    async def save(storage):
        table = await storage.save(None, seated("A"))
        with closing(open_database(url)) as frozen, frozen.transaction():
            frozen.execute("SELECT * FROM tables FOR UPDATE")
            with pytest.raises(LocalFault):
                await storage.save(table, table)

    using(url, save)
    assert "stays locked" in caplog.text
