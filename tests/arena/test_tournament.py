import csv
import json
import re
import runpy
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import nlk
from nlk.arena import run_tournament, save_plot, to_csv, to_table
from nlk.cli import main
from tests.arena.test_arena import timeless
from tests.helpers import FIXTURES

BOTS = ["greedy", "random", "beginner"]


def tournament(*arguments):
    return CliRunner().invoke(main, ["tournament", *map(str, arguments)], catch_exceptions=False)


class Stop(Exception):
    pass


def stop_after(decks):
    def progress(played):
        if played == decks:
            raise Stop

    return progress


def test_the_command_on_workers_gives_what_python_gives_here(tmp_path):
    plot = tmp_path / "deals" / "ratings.png"
    files = ("--records", tmp_path / "deals", "--plot", plot)
    found = json.loads(tournament(*BOTS, "--decks", 4, "--format", "json", *files).stdout)
    assert sum(len(row["lost_deals"]) for row in found["bots"]) == 12 - found["draws"]
    for row in found["bots"]:
        row["lost_deals"] = []
    assert timeless(found) == timeless(run_tournament(BOTS, decks=4))
    assert plot.read_bytes().startswith(b"\x89PNG")
    assert not list((tmp_path / "data" / "arena").iterdir())


@pytest.mark.parametrize(("bots", "players"), [(2, 5), (6, 4)])
def test_fewer_or_more_bots_than_seats_are_ranked(bots, players):
    report = run_tournament(["random", *["greedy"] * (bots - 1)], players=players, decks=5)
    rows = report["bots"]
    assert (report["deals"], rows[-1]["bot"]) == (5 * bots, "random")
    assert len({row["bot"] for row in rows}) == bots
    assert {row["deals"] for row in rows} == {5 * min(bots, players)}
    assert sum(row["losses"] for row in rows) == pytest.approx(report["deals"], abs=0.05)
    ours, theirs = rows[0]["against"]["random"], rows[-1]["against"][rows[0]["bot"]]
    assert ours["deals"] == theirs["deals"]
    assert ours["score"] == pytest.approx(1 - theirs["score"])
    assert ours["score"] > 0.5


def test_a_stopped_run_goes_on_to_the_unbroken_result_with_all_its_records(tmp_path):
    files = {"journal": tmp_path / "journal", "records": tmp_path / "deals"}
    with pytest.raises(Stop):
        run_tournament(BOTS, decks=4, progress=stop_after(2), **files)
    (tmp_path / "deals" / "deck-0003-deal-1-lost-by-nobody.nlk").write_text("from a killed run")
    resumed = timeless(run_tournament(BOTS, decks=4, **files))
    kept = {path.name: path.read_text() for path in files["records"].iterdir()}
    shutil.rmtree(files["records"])
    assert resumed == timeless(run_tournament(BOTS, decks=4, records=files["records"]))
    assert kept == {path.name: path.read_text() for path in files["records"].iterdir()}


def test_an_author_finds_the_deals_that_a_bot_lost(tmp_path):
    name = "../a name that is far too long for a record's seat\x1b[2J"
    report = run_tournament({name: "random", "greedy": "greedy"}, decks=3, records=tmp_path)
    lost = report["bots"][-1]["lost_deals"]
    assert {Path(deal["record"]) for deal in lost} == set(tmp_path.glob("*lost-by-*too_long*"))
    assert [deal["cards_left"] for deal in lost] == sorted(d["cards_left"] for d in lost)[::-1]
    for deal in lost:
        record = nlk.read_record(deal["record"])
        [played] = record.match.deals
        assert played.result.loser == deal["seat"]
        assert len(played.position.hands[deal["seat"]]) == deal["cards_left"]
        assert "too long" in record.names[deal["seat"]]
    assert f"nlk review {lost[0]['record']} --seat {lost[0]['seat']}" in to_table(report)


def test_another_tournaments_records_are_neither_mixed_in_nor_overwritten(tmp_path):
    run_tournament(BOTS, decks=1, records=tmp_path)
    before = {path: path.read_text() for path in tmp_path.iterdir()}
    with pytest.raises(nlk.NlkError, match="another tournament's records: its seed was 0"):
        run_tournament(BOTS, decks=1, seed=1, records=tmp_path)
    assert before == {path: path.read_text() for path in tmp_path.iterdir()}


def test_the_same_tournament_may_use_its_folder_again_until_a_bot_changes(tmp_path):
    source, folder = tmp_path / "mine.py", tmp_path / "deals"
    source.write_text("def first(view): return view.legal_moves()[0]")
    bots = [f"{source}:first", "greedy"]
    for decks in 1, 1, 2:
        run_tournament(bots, decks=decks, records=folder)
        assert len(list(folder.glob("*.nlk"))) == 2 * decks
    source.write_text("def first(view): return view.legal_moves()[-1]")
    with pytest.raises(nlk.NlkError, match=r"the code of .*first has changed since. Name another"):
        run_tournament(bots, decks=1, records=folder)
    (folder / ".nlk-tournament.json").write_text("[")
    with pytest.raises(nlk.NlkError, match="is missing or damaged"):
        run_tournament(bots, decks=1, records=folder)


def test_a_finished_journal_gets_its_records_late(tmp_path):
    files = {"journal": tmp_path / "journal"}
    run_tournament(BOTS, decks=2, records=tmp_path / "early", **files)
    run_tournament(BOTS, decks=2, records=tmp_path / "late", **files)
    early, late = (
        {path.name: path.read_text() for path in (tmp_path / name).iterdir()}
        for name in ("early", "late")
    )
    assert early == late


def test_a_deck_that_goes_another_way_when_played_again_gets_no_records(tmp_path, caplog):
    journal = tmp_path / "journal"
    text = (FIXTURES / "tournament-v1.jsonl").read_text()
    journal.write_text(text.replace('"moves": 413', '"moves": 414'))
    report = run_tournament(BOTS, decks=4, journal=journal, records=tmp_path / "deals")
    assert "lacks the records of 1 deck that" in caplog.text
    listed = [deal["record"] for row in report["bots"] for deal in row["lost_deals"]]
    assert sorted(listed) == sorted(map(str, (tmp_path / "deals").glob("deck-000[234]-*lost*")))


@pytest.mark.parametrize("style", ["json", "csv"])
def test_version_1s_journal_gives_version_1s_report(style, tmp_path):
    journal = shutil.copy(FIXTURES / "tournament-v1.jsonl", tmp_path)
    result = tournament(*BOTS, "--decks", 3, "--journal", journal, "--format", style)
    assert result.stdout == (FIXTURES / f"tournament-report-v1.{style}").read_text()


def test_names_stay_text_in_every_format(tmp_path):
    names = ["=1+1", "$\\oops$ <b>", "a;@b\x1b[2J", "007"]
    report = run_tournament(dict.fromkeys(names, "greedy"), decks=1)
    heading, *rows = csv.reader(to_csv(report).splitlines())
    assert sorted(row[0] for row in rows) == ["'$\\oops$ <b>", "'007", "'=1+1", "a;'@b?[2J"]
    assert "against a;'@b?[2J" in heading
    assert "\x1b" not in to_table(report)
    save_plot(report, tmp_path / "plot.svg")
    assert ElementTree.parse(tmp_path / "plot.svg").getroot().tag.endswith("svg")


def test_a_bot_that_never_lost_has_no_upper_bound_in_any_format():
    report = json.loads((FIXTURES / "tournament-report-v1.json").read_text())
    assert (report["bots"][0]["losses"], report["bots"][0]["rating_high"]) == (0, None)
    assert "-82 to     ∞" in to_table(report)
    assert next(csv.DictReader(to_csv(report).splitlines()))["rating_high"] == ""


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["greedy"], "name at least 2 bots"),
        ([*BOTS, "--plot", "ratings.doc"], "must end in one of .png"),
        ([*BOTS, "--plot", "no/such/ratings.png"], "there is no folder"),
        ([*BOTS, "--records", __file__], "cannot keep the records"),
    ],
)
def test_a_bad_start_is_refused_before_any_play(arguments, error):
    result = tournament(*arguments, "--decks", 10**6)
    assert result.exit_code
    assert error in result.stderr


@pytest.mark.long
def test_the_example_goes_from_a_bot_to_the_review_of_its_worst_deal(capsys, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "tournament.py"))
    printed = capsys.readouterr().out
    assert "60 deals" in printed
    reviewed = re.findall(r"nlk review (.+) --seat", printed)
    assert reviewed
    assert all(Path(path.strip("'\"")).exists() for path in reviewed)
    assert printed.count(" in place of ") == 3
