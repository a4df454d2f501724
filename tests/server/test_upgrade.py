"""A group's tables from an older release, and what ``nlk data`` does for a group."""

import csv
from contextlib import closing

import pytest

from nlk.server.storage.opening import open_database
from nlk.table import standings
from nlk.table.codes import hash_key, id_for
from tests.cli.test_commands import nlk
from tests.server.test_storage import flags, restore_fixture, store, using
from tests.table.tables import do, lost_by, online, refusal, seen

CODE = "BCDFGH"
# The released server wrote this over two weeks. Between deals 2 and 3, Csilla renamed herself and
# Béla left and came back in another browser. After deal 3 Dóra was removed, and two more sat down.
WEEKS = "tables-v1-weeks.sql"
ANNA, BELA, BELA_AGAIN, CSILLA, DORA, ERNO, FERI = (
    hash_key(name.ljust(32, "0"))
    for name in ("anna", "bela", "bela2", "csilla", "dora", "erno", "feri")
)


def season(place):
    async def read(storage):
        table = await storage.load(CODE)
        evenings = standings.of_season(table, await storage.evenings(CODE, 1), 1)
        return table, standings.standings(table, evenings)

    table, rows = using(place, read)
    return table, {row["player"]: (row["deals"], row["losses"], row["fair"]) for row in rows}


def version_of(place):
    with closing(open_database(place)) as database, database.transaction():
        return database.schema_version()


def test_an_old_tally_opens_the_season_whole_and_each_deal_finds_its_players(place):
    restore_fixture(place, WEEKS)
    table, rows = season(place)
    assert [
        rows.pop(id_for(key)) for key in (ANNA, BELA, BELA_AGAIN, CSILLA, DORA, ERNO, FERI)
    ] == [
        *((4, 1, 0.95), (2, 1, 0.5), (2, 1, 0.45), (4, 1, 0.95)),
        *((3, 0, 0.75), (1, 0, 0.2), (1, 0, 0.2)),
    ]
    assert (rows, table.sheet.evening.carried_over) == ({}, True)
    deals = using(place, lambda storage: storage.deals_after(CODE, 0, 9))
    assert [deal.lineup.players for deal in deals] == [
        tuple(map(id_for, keys))
        for keys in (
            *[(ANNA, BELA, CSILLA, DORA)] * 2,
            (ANNA, CSILLA, DORA, BELA_AGAIN),
            (ANNA, CSILLA, BELA_AGAIN, ERNO, FERI),
        )
    ]


def test_old_keys_bans_and_second_rows_can_be_dealt_with_after_the_upgrade(place):
    restore_fixture(place, WEEKS)
    table, _ = season(place)
    assert do(table, BELA, "sit", name="Béci").member_with_key(BELA).has_played
    assert refusal(table, DORA, "sit", name="Dóra") == "removed"
    assert seen(table, ANNA)["banned"] == [{"id": id_for(DORA), "name": "Dóra"}]
    table = do(table.with_sheet(present=()), ANNA, "unban", player=id_for(DORA))
    table = do(table, ANNA, "merge", player=id_for(BELA_AGAIN), into=id_for(BELA))
    table = lost_by(online(table, *map(id_for, (ANNA, BELA, CSILLA, DORA))), BELA_AGAIN)
    using(place, lambda storage: store(storage, table))
    rows = season(place)[1]
    assert (rows[id_for(BELA)], rows[id_for(DORA)], len(rows)) == ((5, 3, 1.2), (4, 0, 1), 6)
    assert refusal(table, BELA, "sit", name="Béla") == "replaced"


def test_pruned_records_and_a_damaged_table_cost_the_tally_nothing(place):
    damaged = "INSERT INTO tables VALUES ('ZZZZZZ', 1, '{', 0)"
    restore_fixture(place, WEEKS, "DELETE FROM deals WHERE number < 3", damaged)
    rows = season(place)[1]
    assert (rows[id_for(ANNA)][:2], rows[id_for(BELA)][:2]) == ((4, 1), (2, 1))
    assert rows[id_for(BELA)][2] == pytest.approx(0.5, abs=0.06)


def test_looking_after_an_old_database_leaves_it_to_the_old_server(place, tmp_path):
    restore_fixture(place, WEEKS)
    assert (
        "1 table and 4 deals"
        in nlk("data", "backup", tmp_path / "copy/tables.sqlite", *flags(place)).output
    )
    assert "4 deals" in nlk("data", "export", tmp_path / "records", *flags(place)).output
    assert "start this one's server" in nlk("data", "recover", CODE, *flags(place)).output
    assert (version_of(place), version_of(tmp_path / "copy")) == (1, 1)
    assert season(tmp_path / "copy") == season(place)


@pytest.mark.postgres
@pytest.mark.parametrize("upgraded", ["source", "target"])
def test_a_move_keeps_the_season_whichever_side_is_newer(cluster, tmp_path, upgraded):
    url = cluster.new_database()
    restore_fixture(tmp_path, WEEKS)
    using(tmp_path if upgraded == "source" else url, lambda storage: storage.load(CODE))
    assert nlk("data", "move", url, "--data", tmp_path).output == "Moved 1 table and 4 deals.\n"
    assert season(url) == season(tmp_path)
    assert len(using(url, lambda storage: storage.deals_of_evening(CODE, 1))) == 4


def test_pruning_takes_a_groups_results_only_when_asked_to(place):
    restore_fixture(
        place, WEEKS, "UPDATE tables SET changed = 0", "UPDATE deals SET ended = number * 86400"
    )
    before, prune = season(place), ("data", "prune", "--older-than", 1, *flags(place))
    assert "4 deals and 0 tables.\nKept the table and results of 1 group" in nlk(*prune).output
    assert season(place) == before
    assert "0 deals and 1 table" in nlk(*prune, "--groups").output
    assert using(place, lambda storage: storage.evenings(CODE, 1)) == []


def test_a_group_is_listed_and_exported_and_mistakes_are_named(tmp_path):
    restore_fixture(tmp_path, WEEKS)
    season(tmp_path)

    def data(*arguments):
        return nlk("data", *arguments, *flags(tmp_path)).output

    assert data("tables").endswith("  Anna, Csilla K, Béla, Ernő, Feri\n")
    data("results", "bcd fgh", file := tmp_path / "season.csv")
    rows = list(csv.DictReader(file.read_text("utf-8-sig").splitlines()))
    assert sum(int(row["losses"]) for row in rows if row["evening"] == "all") == 4
    assert "is in season 1" in data("results", CODE, file, "--season", 2)
    assert "there is no table 'ZZZZZZ'" in data("recover", "ZZZZZZ")
    assert "not a table's code or link" in data("recover", "../x")
    assert "--player may name: Anna," in data("recover", CODE, "--player", "Dóra")
