"""No report or record passes off ``greedy``'s moves as an author's."""

import csv

import pytest

from nlk import NlkError, read_record
from nlk.arena import run_duel, run_tournament, save_plot, to_csv, to_table


def stumbles(view):
    return None if len(view.steps) % 5 == 0 else view.legal_moves()[0]


def limps(view):
    return view.legal_moves()[0] if len(view.steps) % 5 == 0 else None


def test_a_bot_that_fails_now_and_then_is_rated_and_marked_everywhere(tmp_path):
    report = run_tournament([stumbles, "greedy"], decks=1, records=tmp_path)
    own, replaced = 0, 0
    for record in map(read_record, tmp_path.glob("*.nlk")):
        [deal] = record.match.deals
        choices = [
            at
            for at, step in enumerate(deal.view.steps)
            if record.bots[step.seat] == "stumbles" and len(deal.rewind(at).legal_moves()) > 1
        ]
        assert list(record.replaced_moves[0]) == [at for at in choices if at % 5 == 0]
        own, replaced = own + len(choices), replaced + len(record.replaced_moves[0])
    shares = {"stumbles": round(replaced / own, 4), "greedy": 0}
    for rows in report["bots"], csv.DictReader(to_csv(report).splitlines()):
        assert {row["bot"]: float(row["replaced_share"]) for row in rows} == shares
    table, percent = to_table(report), f"{shares['stumbles']:.1%}"
    assert table.startswith("4 players, 1 deck, 2 deals")
    assert ("stumbles *" in table, "greedy *" in table) == (True, False)
    assert f"* greedy made {percent} of the choices of stumbles, {replaced} in all" in table
    save_plot(report, tmp_path / "plot.svg")
    assert f"{percent} by greedy" in (tmp_path / "plot.svg").read_text("utf-8")
    assert "stumbles *" in to_table(run_duel([stumbles, "greedy"], decks=1))


@pytest.mark.parametrize("decks", [1, 10**6])
def test_a_bot_for_which_greedy_made_most_choices_gets_no_score(decks, tmp_path):
    with pytest.raises(NlkError, match=r"limps gets no score, as greedy made \d\d% of its choices"):
        run_tournament([limps, "greedy"], decks=decks, records=tmp_path)
    assert not list(tmp_path.glob("*.nlk"))


def test_a_bot_that_kills_its_workers_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("nlk.arena.workers._TRIES", 1)
    (tmp_path / "mine.py").write_text("import os\ndef dies(view): os._exit(3)")
    with pytest.raises(NlkError, match="keep dying; mine may be ending its process"):
        run_duel({"mine": f"{tmp_path / 'mine.py'}:dies", "theirs": "greedy"}, decks=1, workers=2)
