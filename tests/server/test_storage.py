"""One suite for both databases."""

import asyncio
import json
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from nlk import read_record
from nlk.record import parse_record
from nlk.server.storage import Conflict, schema
from nlk.server.storage.opening import open_database
from nlk.server.storage.rows import SHEET
from nlk.server.storage.sql import SqlStorage
from nlk.table import dealing, seating
from tests.cli.test_commands import nlk
from tests.helpers import FIXTURES
from tests.table.tables import dealt, do, here, played, seated


def using(place, work, claim=True):
    with closing(SqlStorage(open_database(place, claim))) as storage:
        return asyncio.run(work(storage))


def flags(place):
    return ("--data" if isinstance(place, Path) else "--database", place)


async def store(storage, *tables):
    """Save each as the successor of the one before, and return the last as it was saved."""
    before = await storage.load(tables[0].code)
    for table in tables:
        before = await storage.save(before, table)
    return before


def restore_fixture(place, name, *changes):
    statements = (FIXTURES / name).read_text("utf-8").split(";\n")[:-1]
    with closing(open_database(place)) as database, database.transaction():
        for statement in (*statements, *changes):
            database.execute(statement)


def evening(place):
    """A table with one finished deal and a second under way, and the first one's link."""
    lobby = seated("Anna", "さくら'); --")
    first = dealt(lobby)
    over = played(first, lambda deal: False)
    second = played(dealt(replace(over, events=())), lambda deal: len(deal.view.steps) == 30)
    return using(place, lambda s: store(s, lobby, first, over, second)), over.sheet.round.replay


def test_what_is_saved_comes_back_whole(place):
    table, replay = evening(place)
    assert using(place, lambda storage: storage.load(table.code)) == table
    record = parse_record(using(place, lambda storage: storage.record(replay)))
    assert record.names[1] == "さくら'); --"
    assert record.match.deals[0].result


def test_catching_up_from_an_earlier_state_gives_the_same_table(place):
    known, _ = evening(place)
    conceded = dealing.concede(played(known, lambda deal: len(deal.view.steps) == 40), 1)
    next_deal = dealt(replace(conceded, events=()))
    for change in (conceded, played(next_deal, lambda deal: len(deal.view.steps) == 5)):
        latest = using(place, lambda storage, change=change: store(storage, change))
        assert using(place, lambda storage: storage.load(known.code, known)) == latest


def test_after_an_undo_only_the_moves_that_stand_are_stored_and_caught_up_on(place):
    lobby = seated("A")
    tables = (played(dealt(lobby), lambda deal: len(deal.view.steps) == 70) for _ in range(99))
    ahead = next(table for table in tables if table.choices and not table.is_over)
    known = using(place, lambda storage: store(storage, lobby, ahead))
    back = do(known, "A", "undo", **here(known))
    other = dealing.play(back, back.deal.legal_moves()[-1])
    latest = using(place, lambda storage: store(storage, back, replace(other, events=())))
    assert latest.deal.view.steps[-1] != known.deal.view.steps[back.step]
    assert using(place, lambda storage: storage.load(known.code)) == latest
    assert using(place, lambda storage: storage.load(known.code, known)) == latest


def test_a_sheet_is_stored_under_its_released_names():
    table = played(dealt(seated("A", "B")), lambda deal: deal.turn == 1)
    table = dealing.play(seating.cover(table, table.member("B")), "draw", covering=True)
    sheet = dealing.concede(table, 1).sheet
    stored = json.loads(SHEET.dump_json(sheet, by_alias=True))
    parts = stored["members"][1], stored["round"], stored["tally"][1]
    assert [part["covered"] for part in parts] == [True, [1], 1]
    assert SHEET.validate_json(json.dumps(stored)) == sheet


def test_of_two_writers_one_wins_and_the_rest_of_their_group_is_committed(place):
    table, _ = evening(place)
    rivals = [replace(table.with_sheet(draws=n), version=table.version + 1) for n in (1, 2)]

    async def race(storage):
        saves = [storage.save(table, rival) for rival in rivals]
        saves += [
            storage.save(None, table),
            storage.save(None, replace(seated("B"), code="ZZZZZZ")),
        ]
        outcomes = await asyncio.gather(*saves, return_exceptions=True)
        assert [isinstance(outcome, Conflict) for outcome in outcomes] == [False, True, True, False]
        assert await storage.load(table.code) == rivals[0]
        assert await storage.load("ZZZZZZ")

    using(place, race)


def test_deleting_a_table_takes_its_deals_and_reviews(place):
    table, replay = evening(place)

    async def delete(storage):
        await storage.keep_review(replay, '{"version": 1}')
        assert await storage.review(replay) == '{"version": 1}'
        await storage.delete(table.code)
        await storage.keep_review(replay, '{"version": 1}')
        return [
            await storage.load(table.code),
            await storage.record(replay),
            await storage.review(replay),
        ]

    assert using(place, delete) == [None] * 3


@pytest.mark.parametrize("version", range(1, schema.VERSION + 1))
def test_every_schema_version_opens_whole(place, version):
    restore_fixture(place, f"tables-v{version}.sql")
    table = using(place, lambda storage: storage.load("BCDFGH"))
    [past] = table.sheet.past
    assert (table.deal_number, table.step) == (2, 30)
    assert [member.name for member in table.sheet.members] == ["Anna", "さくら"]
    assert parse_record(using(place, lambda storage: storage.record(past.replay))).seals
    assert json.loads(using(place, lambda storage: storage.review(past.replay)))["version"] == 1
    assert using(place, lambda storage: store(storage, played(table, lambda deal: False))).is_over


def test_version_2_keeps_a_groups_people_and_results(place):
    restore_fixture(place, "tables-v2.sql")
    table = using(place, lambda storage: storage.load("BCDFGH"))
    [evening] = using(place, lambda storage: storage.evenings("BCDFGH", 1))
    [deal] = using(place, lambda storage: storage.deals_of_evening("BCDFGH", 1))
    sheet = table.sheet
    assert (sheet.name, sheet.play_to, sheet.requests[0].name) == ("Vasárnap", 1, "Csilla")
    assert (sheet.former[0].name, sheet.members[1].old_keys) == ("Béla", ("さくら",))
    assert (evening.ending, evening.rows[1].losses, deal.lineup.loser) == ("target", 1, 1)
    assert table.round.bot_moves(table.deal)


def test_a_backup_is_taken_while_a_server_holds_the_database(place, tmp_path):
    table, _ = evening(place)
    with closing(open_database(place)):
        done = nlk("data", "backup", tmp_path / "copy" / "tables.sqlite", *flags(place))
    assert done.output == "Backed up 1 table and 1 deal.\n"
    assert [path.name for path in (tmp_path / "copy").iterdir()] == ["tables.sqlite"]
    assert using(tmp_path / "copy", lambda storage: storage.load(table.code)) == table
    again = nlk("data", "backup", tmp_path / "copy" / "tables.sqlite", *flags(place))
    assert "exists already" in again.output


def test_old_deals_are_exported_and_pruned(place, tmp_path):
    table, replay = evening(place)
    assert "0 deals and 0 tables" in nlk("data", "prune", "--older-than", 1, *flags(place)).output
    assert "Exported 1 deal" in nlk("data", "export", tmp_path / "all", *flags(place)).output
    pruned = nlk("data", "prune", "--older-than", 0, "--export", tmp_path / "old", *flags(place))
    assert "1 deal and 1 table" in pruned.output
    [saved] = (tmp_path / "old").glob(f"*{replay}.nlk")
    assert read_record(saved).names[0] == "Anna"
    assert using(place, lambda storage: storage.load(table.code)) is None


@pytest.mark.postgres
def test_moving_to_postgres_keeps_everything_and_never_merges(cluster, tmp_path):
    (table, replay), url = evening(tmp_path), cluster.new_database()
    assert nlk("data", "move", url, "--data", tmp_path).output == "Moved 1 table and 1 deal.\n"
    assert using(url, lambda storage: storage.load(table.code)) == table
    assert using(url, lambda storage: storage.record(replay))
    assert "already holds" in nlk("data", "move", url, "--data", tmp_path).output


@pytest.mark.parametrize(
    "url",
    ["postgresql://a:hunter2@127.0.0.1:1/b", "postgresql://a:hunter2%@[/", "mysql://a:hunter2@b"],
)
def test_a_bad_address_is_refused_without_its_password(url):
    result = nlk("serve", "--port", 0, "--no-browser", "--database", url)
    assert (result.exit_code, "hunter2" in result.output, result.output.count("\n")) == (
        1,
        False,
        1,
    )
