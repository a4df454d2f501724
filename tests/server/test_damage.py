"""Damage is named, and costs no more than it must."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from nlk import Record
from nlk.record import to_text
from nlk.server.http.health_routes import HealthRoutes
from nlk.server.live.process import Process
from nlk.server.storage import Damaged, sqlite_opening, sqlite_pages
from nlk.server.storage.opening import open_database
from nlk.server.storage.rows import COLUMNS
from tests.cli.test_commands import nlk
from tests.helpers import fresh_deal, wait_until
from tests.server.harness import Client, Server
from tests.server.test_storage import flags, restore_fixture, using

CODE, REPLAY, PAGE = "BCDFGH", "pBO0nveGvL-s_4GF", 4096
RECORD = to_text(Record.of(fresh_deal().concede(1)))
# Some that share a page, and some that run on over others.
RECORDS = {f"extra{n:02}": RECORD + "\n" * (9000 if n % 10 == 0 else 0) for n in range(30)}


def data(place, *arguments):
    return nlk("data", *arguments, *flags(place))


def change(place, *statements):
    with closing(open_database(place)) as database, database.transaction():
        for statement in statements:
            database.execute(statement)


def fill(place, version):
    """A table, its one deal, and thirty more."""
    more = [f"INSERT INTO deals VALUES ('{k}', '{k}', 0, 9, '{v}')" for k, v in RECORDS.items()]
    restore_fixture(place, f"tables-v{version}.sql", *more)


def extras_in(folder):
    return {path.stem[-7:]: path.read_bytes().decode() for path in folder.glob("*-extra*.nlk")}


@pytest.fixture(scope="module", params=[1, 2], ids=["schema 1", "schema 2"])
def sound(request, tmp_path_factory):
    fill(folder := tmp_path_factory.mktemp("sound"), request.param)
    return folder / "tables.sqlite"


def root_of(path, name):
    with closing(sqlite3.connect(path)) as file:
        return file.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name]).fetchone()[
            0
        ]


def zeroed(raw, page):
    return raw[: (page - 1) * PAGE] + bytes(PAGE) + raw[page * PAGE :]


def page_of(raw, replay):
    return raw.index(f"{replay}{replay}".encode() + b"\x09NLK") // PAGE + 1


@pytest.mark.parametrize("harm", ["header", "first page", "root", "leaf", "cut short"])
def test_every_deal_outside_a_bad_page_is_rescued(sound, tmp_path, harm):
    raw, root = sound.read_bytes(), root_of(sound, "deals")
    leaf, last = page_of(raw, "extra15"), page_of(raw, "extra29")
    damaged, named, lost_page = {
        "header": (b"x" * 100 + raw[100:], "its header", None),
        "first page": (zeroed(raw, 1), "its header", None),
        "root": (zeroed(raw, root), f"page {root} cannot be read", None),
        "leaf": (zeroed(raw, leaf), f"page {leaf} cannot be read", leaf),
        "cut short": (raw[: (last - 1) * PAGE], "it breaks off after", last),
    }[harm]
    (path := tmp_path / "tables.sqlite").write_bytes(damaged)
    lost = {replay for replay in RECORDS if page_of(raw, replay) == lost_page}
    left = {replay: text for replay, text in RECORDS.items() if replay not in lost}

    exported = data(tmp_path, "export", tmp_path / "out")
    assert (exported.exit_code, extras_in(tmp_path / "out")) == (1, left)
    backup = data(tmp_path, "backup", tmp_path / "out" / "copy.sqlite")
    for result in (exported, backup, data(tmp_path, "check")):
        assert (result.exit_code, f"{path} is damaged: {named}" in result.output) == (1, True)
    assert {file.suffix for file in (tmp_path / "out").iterdir()} == {".nlk"}

    rescued = data(tmp_path, "backup", "--rescue", tmp_path / "new" / "tables.sqlite")
    assert f"Rescued 1 table and {len(left) + 1} deals" in rescued.output
    for result in (exported, rescued, data(tmp_path, "check")):
        assert all(result.output.count(f"deal {replay} is damaged") == 1 for replay in lost)
        assert ("more deals may be lost" in result.output) == (named == "its header")
    assert data(tmp_path / "new", "check").output == "Nothing is damaged.\n"
    table = using(tmp_path / "new", lambda storage: storage.load(CODE))
    assert (table.step, table.sheet.evenings) == (30, 1)
    assert path.read_bytes() == damaged


def test_the_pages_give_the_rows_that_sqlite_does_with_the_log_and_nothing_deleted(tmp_path):
    fill(tmp_path, 2)
    with closing(open_database(tmp_path)) as database:
        database.execute("PRAGMA secure_delete = OFF")
        database.execute("DELETE FROM deals WHERE replay BETWEEN 'extra05' AND 'extra25'")
        for size in (*range(4040, 4070), 8150, 50_000):  # Around where a row leaves its page.
            database.execute("INSERT INTO reviews VALUES (?, ?)", str(size), "é" + "x" * size)
        database.execute("DELETE FROM deals WHERE replay > 'extra25'")
        database.execute("UPDATE tables SET version = ?", 2**40)
        stored = [(name, row) for name in COLUMNS for row in database.rows(f"SELECT * FROM {name}")]
        (copy := tmp_path / "copy").mkdir()
        for name in ("tables.sqlite", "tables.sqlite-wal"):
            shutil.copy(tmp_path / name, copy)
    found = [pair for pair in sqlite_pages.rows(copy / "tables.sqlite") if pair[0] in COLUMNS]
    assert sorted(found) == sorted(stored)


def test_an_emptied_file_keeps_its_log_and_the_deals_in_it(tmp_path):
    fill(source := tmp_path / "source", 2)
    with closing(open_database(source)) as database:
        database.execute("INSERT INTO deals VALUES ('extra99', '', 0, 9, ?)", RECORD)
        shutil.copy(source / "tables.sqlite-wal", tmp_path)
    (tmp_path / "tables.sqlite").touch()
    with pytest.raises(Damaged, match="it is empty"):
        open_database(tmp_path)
    assert "it is empty" in data(tmp_path, "export", tmp_path / "out").output
    assert extras_in(tmp_path / "out")["extra99"] == RECORD


def load(storage):
    return storage.load(CODE)


ROW_DAMAGE = {
    "UPDATE tables SET sheet = '{\"settings'": (load, "table {}", "not the JSON"),
    "UPDATE tables SET sheet = '{\"settings\": 7}'": (load, "table {}", "bad field, settings"),
    "DELETE FROM tables": (load, "table {}", "only its moves are left"),
    "UPDATE moves SET move = 'Zz' WHERE step = 9": (load, "deal of table {}", "cannot be played"),
    "DELETE FROM moves WHERE step = 9": (load, "deal of table {}", "move 10 is missing"),
    "UPDATE evenings SET evening = '[]'": (
        lambda storage: storage.evenings(CODE, 1),
        *("evening 1 of table {}", "its result"),
    ),
    "UPDATE lineups SET lineup = ''": (
        lambda storage: storage.deals_after(CODE, 0, 9),
        *("deal 1 of table {}", "its lineup"),
    ),
}


@pytest.mark.parametrize("statement", ROW_DAMAGE)
def test_a_bad_row_is_named_in_the_log_once_and_in_full_to_the_operator(
    tmp_path, caplog, statement
):
    read, what, why = ROW_DAMAGE[statement]
    restore_fixture(tmp_path, "tables-v2.sql", statement)

    async def twice(storage):
        for _ in range(2):
            with pytest.raises(Damaged, match=why):
                await read(storage)

    using(tmp_path, twice)
    [line] = caplog.messages
    assert (what.format("BC…") in line, CODE in line) == (True, False)
    assert f"{what.format(CODE)} is damaged" in data(tmp_path, "check").output
    assert data(tmp_path, "export", tmp_path / "out").output == "Exported 1 deal.\n"
    data(tmp_path, "backup", "--rescue", tmp_path / "new" / "tables.sqlite")
    assert data(tmp_path / "new", "check").exit_code == 0


@pytest.mark.parametrize(
    "record", ["''", "substr(record, 1, 300)", "replace(record, 'Result: seat 1 concedes', '')"]
)
def test_a_bad_record_is_named_and_what_is_left_of_it_is_exported(place, tmp_path, record):
    restore_fixture(place, "tables-v2.sql", f"UPDATE deals SET ended = 9, record = {record}")
    with pytest.raises(Damaged):
        using(place, lambda storage: storage.record(REPLAY))
    pruned = data(place, "prune", "--older-than", 0, "--export", tmp_path / "out")
    assert f"deal {REPLAY} is damaged" in pruned.output
    assert "nothing was deleted" in pruned.output
    assert (tmp_path / "out" / f"1970-01-01-000009-{REPLAY}.nlk.damaged").exists()
    rescued = data(place, "backup", "--rescue", tmp_path / "new.sqlite")
    assert rescued.output.count("Warning") == 1


def test_bytes_and_wrong_types_fail_neither_a_backup_nor_an_export(sound, tmp_path):
    shutil.copy(sound, tmp_path)
    change(
        tmp_path,
        "UPDATE deals SET record = CAST(x'4e4cff' AS TEXT) WHERE replay = 'extra01'",
        "UPDATE deals SET ended = 'soon' WHERE replay = 'extra02'",
        "UPDATE deals SET replay = '../x' WHERE replay = 'extra03'",
    )
    backup = data(tmp_path, "backup", tmp_path / "copy.sqlite")
    assert (backup.exit_code, "1 table and 31 deals" in backup.output) == (0, True)
    assert all(f"deal {name} is damaged" in backup.output for name in ("extra01", "extra02"))
    rescued = data(tmp_path, "backup", "--rescue", tmp_path / "rescued.sqlite")
    assert rescued.output.count("deal extra01 is damaged") == 1
    assert "Exported 30 deals" in data(tmp_path, "export", tmp_path / "out").output
    assert len(list((tmp_path / "out").iterdir())) == 31


@pytest.mark.parametrize(
    ("statement", "named"),
    [
        ("DELETE FROM deals WHERE number = 1", f"deal 1 of table {CODE} is damaged"),
        ("DELETE FROM nlk_schema", "its schema's version is missing"),
    ],
)
def test_a_missing_row_does_not_pass_for_a_complete_export(place, tmp_path, statement, named):
    fill(place, 2)
    change(place, statement)
    exported = data(place, "export", tmp_path / "out")
    assert (exported.exit_code, named in exported.output) == (1, True)
    assert extras_in(tmp_path / "out") == RECORDS


def test_a_bad_review_makes_way_for_a_new_one(place, caplog):
    restore_fixture(place, "tables-v2.sql", "UPDATE reviews SET review = '{\"vers'")

    async def review_again(storage):
        assert await storage.review(REPLAY) is None
        await storage.keep_review(REPLAY, '{"version": 2}')
        return await storage.review(REPLAY)

    assert using(place, review_again) == '{"version": 2}'
    assert "the review of deal pBO0n… is damaged" in caplog.text


@pytest.mark.postgres
def test_postgres_gives_up_only_the_deals_in_a_bad_page(cluster, tmp_path):
    fill(url := cluster.new_database(), 2)
    with closing(open_database(url)) as database:
        lost = database.execute("SELECT replay FROM deals WHERE ctid < '(1,0)'").fetchall()
        [file] = database.execute("SELECT pg_relation_filepath('deals')").fetchone()
        database.execute("CHECKPOINT")
    cluster.crash()
    try:
        with (cluster.data_folder / file).open("r+b") as pages:
            pages.write(b"\xff" * 100)
    finally:
        cluster.start()
    exported = data(url, "export", tmp_path / "out")
    assert "is damaged: invalid page in block 0" in exported.output
    assert 0 < len(lost) < len(RECORDS)
    assert set(extras_in(tmp_path / "out")) == set(RECORDS) - {replay for (replay,) in lost}


def test_a_server_that_cannot_start_says_that_its_database_is_damaged(tmp_path):
    (path := tmp_path / "tables.sqlite").write_bytes(b"x" * PAGE)
    result = nlk("serve", "--port", 0, "--no-browser", "--data", tmp_path)
    assert f"{path} is damaged: its header, in page 1, is not SQLite's; see" in result.output


def test_players_hear_of_damage_and_the_rest_of_the_server_goes_on(tmp_path):
    fill(folder := tmp_path / "tables", 2)
    change(folder, "UPDATE tables SET sheet = '{'")
    raw = (path := folder / "tables.sqlite").read_bytes()
    path.write_bytes(zeroed(raw, leaf := page_of(raw, "extra15")))
    with Server(folder) as server:
        refusal = Client(server, CODE).first
        assert (refusal["code"], refusal["final"]) == ("damaged", True)
        status, problem, _ = server.http("/api/deals/extra15")
        assert (status, problem["code"]) == (500, "damaged")
        assert server.http("/api/deals/extra29")[0] == server.http("/readyz")[0] == 200
        assert server.table()[0].scene
        wait_until(lambda: f"page {leaf} cannot be read" in server.output)
        assert "table BC… is damaged" in server.output


@pytest.mark.parametrize("name", ["tables", "sqlite_autoindex_tables_1", "moves"])
def test_a_server_that_can_keep_no_table_is_not_ready(tmp_path, name):
    fill(tmp_path, 2)
    path = tmp_path / "tables.sqlite"
    path.write_bytes(zeroed(path.read_bytes(), root_of(path, name)))

    async def readiness(storage):
        await (process := Process(storage)).start()
        process.stop()
        return await HealthRoutes(process, None, None, None, None).readiness(None)

    answer = using(tmp_path, readiness)
    assert (answer.status_code, answer.body) == (503, b"the database is damaged")


def test_an_emptied_file_is_not_taken_for_a_new_one(tmp_path):
    (path := tmp_path / "tables.sqlite").touch()
    for result in (data(tmp_path, "prune", "--older-than", 0), data(tmp_path, "check")):
        assert (result.exit_code, "it is empty; put a backup" in result.output) == (1, True)
    assert "it is empty" in nlk("serve", "--port", 0, "--no-browser", "--data", tmp_path).output
    assert path.read_bytes() == b""


def test_a_first_start_that_is_stopped_at_any_step_can_be_repeated(tmp_path, monkeypatch):
    def stop(*_):
        assert not (tmp_path / "tables.sqlite").exists()
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(sqlite_opening, "connect", stop)
        with pytest.raises(KeyboardInterrupt):
            open_database(tmp_path)
    sqlite_opening.create(tmp_path / "tables.sqlite")
    open_database(tmp_path).close()  # Still before its schema is written.
    assert using(tmp_path, load) is None


def test_a_place_that_cannot_be_written_is_named_with_the_cause(tmp_path, monkeypatch):
    fill(tmp_path, 2)
    (tmp_path / "m.nlk").touch()
    said = data(tmp_path, "backup", tmp_path / "m.nlk" / "x").output
    assert said.startswith(f"Error: {tmp_path / 'm.nlk' / 'x'}: ")
    monkeypatch.setattr(
        os, "access", lambda path, _mode: path != tmp_path
    )  # Root may write anywhere.
    assert f"{tmp_path} is read-only" in data(tmp_path, "prune", "--older-than", 0).output
