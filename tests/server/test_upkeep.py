"""``nlk data`` where things are not as usual: read-only, interrupted, or with a rich address."""

import gc
import os
import shutil
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from nlk.server.storage import checking, reading
from nlk.server.storage.opening import open_database
from tests.server.test_damage import RECORD, RECORDS, change, data, extras_in, fill
from tests.server.test_storage import evening, using

NOBODY = 65534


@contextmanager
def without_privileges():
    """No file's mode stops root."""
    is_root = os.geteuid() == 0
    if is_root:
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if is_root:
            os.seteuid(0)


@pytest.mark.skipif(sys.platform == "win32", reason="A folder's mode does not protect it there.")
@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("beside", [(), ("-wal",), ("-wal", "-shm")], ids=str)
def test_a_read_only_folder_is_backed_up_and_exported_whole(tmp_path, version, beside):
    fill(tmp_path, version)
    data(tmp_path, "export", tmp_path / "warm")  # Nobody may be unable to import.
    with tempfile.TemporaryDirectory() as name:
        (shared := Path(name)).chmod(0o777)
        (folder := shared / "disk #1?").mkdir()
        with closing(open_database(tmp_path)) as server:  # As if it were killed after this.
            server.execute("INSERT INTO deals VALUES ('extra99', '', 0, 9, ?)", RECORD)
            if not beside:
                server.execute("PRAGMA wal_checkpoint")
            for ending in ("", *beside):
                Path(shutil.copy(tmp_path / f"tables.sqlite{ending}", folder)).chmod(0o444)
        folder.chmod(0o555)
        with without_privileges():
            with pytest.raises(PermissionError):
                (folder / "new").touch()
            backup = data(folder, "backup", shared / "copy.sqlite")
            exported = data(folder, "export", shared / "out")
        assert backup.output == "Backed up 1 table and 32 deals.\n"
        assert (exported.exit_code, extras_in(shared / "out")) == (0, RECORDS | {"extra99": RECORD})


def test_reading_leaves_the_folder_as_it_was(tmp_path):
    fill(folder := tmp_path / "tables", 2)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert data(folder, "backup", tmp_path / "copy.sqlite").exit_code == 0
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def size_of(place):
    if isinstance(place, Path):
        return sum(path.stat().st_size for path in place.iterdir())
    with closing(open_database(place)) as database:
        return database.execute("SELECT pg_total_relation_size('deals')").fetchone()[0]


def test_pruning_gives_the_space_back(place):
    fill(place, 2)
    old = [f"INSERT INTO deals VALUES ('{n}', '{n}', 0, 9, '{RECORD * 4}')" for n in range(400)]
    latest = f"INSERT INTO deals VALUES ('new', 'new', 0, {2**34}, '{RECORD}')"
    change(place, *old, latest)
    before = size_of(place)
    assert data(place, "prune", "--older-than", 1).exit_code == 0
    assert size_of(place) < before / 3
    assert using(place, lambda storage: storage.record("new")) == RECORD


@pytest.mark.parametrize("command", ["export", "backup", "rescue", "prune", "check"])
def test_ctrl_c_leaves_no_traceback_and_no_draft(place, tmp_path, monkeypatch, command):
    fill(place, 2)
    (out := tmp_path / "out").mkdir()
    arguments = {
        "export": ["export", out],
        "backup": ["backup", out / "copy.sqlite"],
        "rescue": ["backup", "--rescue", out / "copy.sqlite"],
        "prune": ["prune", "--older-than", 0, "--export", out],
        "check": ["check"],
    }[command]
    check, unraisable = reading.check_record, []

    def interrupt(replay, *rest):
        if replay == "extra03":
            raise KeyboardInterrupt
        check(replay, *rest)

    monkeypatch.setattr(reading, "check_record", interrupt)
    monkeypatch.setattr(sys, "unraisablehook", unraisable.append)
    result = data(place, *arguments)
    assert (result.exit_code, result.output.strip()) == (1, "Aborted!")
    del result
    gc.collect(1)  # An abandoned cursor would complain only now.
    assert unraisable == []
    assert {path.suffix for path in out.iterdir()} <= {".nlk"}
    monkeypatch.setattr(reading, "check_record", check)
    with closing(open_database(place)) as database:
        assert checking.find_damage(database) == []


@pytest.mark.postgres
def test_an_address_may_carry_options_and_names_survive_any_encoding_in_it(cluster):
    options = "client_encoding=LATIN1&connect_timeout=9&sslmode=disable&application_name=club"
    table, _ = evening(url := f"{cluster.new_database()}&{options}")
    assert using(url, lambda storage: storage.load(table.code)) == table
    read_only = url.replace("options=", "options=-cdefault_transaction_read_only%3Don%20")
    assert data(read_only, "check").output == "Nothing is damaged.\n"


@pytest.mark.postgres
@pytest.mark.parametrize(
    ("option", "named"),
    [
        ("autocommit=1", "the option autocommit"),
        ("connect_timeout=soon", "connect_timeout"),
        ("sslmode=perhaps", "sslmode"),
        ("application_name=%ff", "is not like"),
        ("sslmode", "is not like"),
    ],
)
def test_a_bad_option_in_an_address_is_named_without_the_password(cluster, option, named):
    url = f"{cluster.address}/postgres?{option}".replace("nlk@", "nlk:hunter2@")
    [line] = data(url, "check").output.splitlines()
    assert (named in line, "hunter2" in line) == (True, False)
