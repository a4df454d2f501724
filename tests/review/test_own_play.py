"""The judging of one player's own choices, and the exercises that come of it."""

import json
import re
from dataclasses import replace
from typing import get_args

import pytest
from pydantic import TypeAdapter

from benchmarks.level_deals import measure
from nlk import Deal, engine
from nlk.record import Record, parse_record
from nlk.review import exercises
from nlk.review.budget import Budget, finish
from nlk.review.exercises import exercise_from
from nlk.review.mistakes import MistakeKind, kind_of
from nlk.review.own_play import FORMAT_VERSION, Judgement, JudgingJob, judge_own_play
from nlk.rules import NlkError, parse_move
from nlk.web import WEB
from tests.helpers import FIXTURES, after, collecting, fresh_deal, played_out, shedding

THREE = "9c Qc 8h Kh|7d 8d|9d Td|"
KINDS = [
    (collecting("9c|8d|8s|Ah"), "give:1", "draw", "gave_away"),
    (collecting("9c|8d|8s|Ah"), "draw", "give:1", "kept"),
    (collecting("9c|8d|8s|Ah"), "give:2", "give:1", "wrong_player"),
    (shedding(THREE, "7h"), "8h", "take", "left_trump"),
    (shedding(THREE, "7c"), "8h", "take", "spent_trump"),
    (shedding(THREE, "7c"), "8h", "9c", "spent_trump"),
    (shedding(THREE, "7c"), "9c", "take", "beat"),
    (shedding(THREE, "7c"), "take", "9c", "took"),
    (shedding(THREE), "Kh", "9c", "wrong_lead"),
    (shedding(THREE, "7c"), "Qc", "9c", "wrong_card"),
    (shedding(THREE, "7c"), "Kh", "8h", "wrong_card"),
    (shedding("9c Qc|7d||"), "9c", "Qc", "ending"),
]


@pytest.mark.parametrize(("view", "played", "better", "kind"), KINDS)
def test_a_mistake_is_named_by_what_was_done(view, played, better, kind):
    assert kind_of(view.position, parse_move(played), parse_move(better)) == kind


def test_every_kind_of_mistake_has_one_lesson():
    lists = re.findall(r"\w: (\[.*\]),", (WEB / "practice/lesson-links.js").read_text("utf-8"))
    linked = [kind for kinds in lists for kind in json.loads(kinds)]
    assert sorted(linked) == sorted(get_args(MistakeKind)) == sorted({row[-1] for row in KINDS})


def thrown_ending():
    """Seat 0 escapes with either ace, but leads the seven."""
    return Record.of(after(Deal.from_position(shedding("7c Ad As|8c||").position), "7c 8c"))


def test_a_blunder_becomes_an_exercise_in_which_every_saving_move_is_right():
    judgement = judge_own_play(thrown_ending(), 0)
    assert judgement["totals"] == {
        "phases": [{"count": 0, "cost": 0}, {"count": 1, "cost": 1}],
        "kinds": {"ending": {"count": 1, "cost": 1}},
    }
    [exercise] = judgement["exercises"]
    assert (exercise["played"], sorted(exercise["right"])) == ("7c", ["Ad", "As"])
    assert (exercise["chances"], exercise["exact"]) == ({"7c": 1, "Ad": 0, "As": 0}, True)
    assert [pile["hand"] for pile in exercise["scene"]["piles"]][1:] == [None] * 3


def test_neither_another_seats_moves_nor_a_covering_bots_count():
    assert judge_own_play(thrown_ending(), 1)["totals"]["phases"][1] == {"count": 1, "cost": 0}
    covered = judge_own_play(replace(thrown_ending(), bot_moves={0: (0,)}), 0)
    assert (covered["totals"]["phases"][1], covered["exercises"]) == ({"count": 0, "cost": 0}, [])


@pytest.mark.parametrize("seat", [-1, 4])
def test_a_seat_that_does_not_exist_is_refused(seat):
    with pytest.raises(NlkError, match=f"no seat {seat}"):
        JudgingJob(thrown_ending(), seat)


def test_slices_find_the_same_as_one_go():
    record = Record.of(played_out(fresh_deal()))
    job, slices = JudgingJob(record, 0), 0
    while not job.is_whole:
        job.step()
        slices += 1
    assert slices > 5
    assert job.result() == json.loads(json.dumps(judge_own_play(record, 0)))
    assert 1 <= len(job.result()["exercises"]) <= 2
    for exercise in job.result()["exercises"]:
        assert sorted(exercise["chances"]) == sorted(exercise["scene"]["legal"])
        assert exercise["played"] not in exercise["right"]


STORED = json.loads((FIXTURES / "judgement-v1.json").read_bytes())


def test_the_stored_judgement_is_of_todays_format():
    assert STORED["judgement"]["version"] == FORMAT_VERSION
    assert TypeAdapter(Judgement).validate_python(STORED["judgement"]) == STORED["judgement"]


def test_an_estimate_is_no_exercise_unless_playouts_agree(monkeypatch):
    stored = STORED["judgement"]["exercises"][0]
    view = parse_record(STORED["record"]).match.deals[0].rewind(stored["scene"]["step"]).view
    blunder, best = parse_move(stored["played"]), parse_move(stored["right"][0])
    assert not finish(exercise_from(Budget(), view, blunder))["exact"]
    assert finish(exercise_from(Budget(), view, best)) is None
    monkeypatch.setattr(exercises, "confirm", lambda *_: iter(()))
    assert finish(exercise_from(Budget(), view, blunder)) is None


RENEW = "run python -m benchmarks.levels with a new checkpoint"


def test_the_levels_were_measured_with_the_shipped_network():
    reference = (WEB / "progress/levels.js").read_text("utf-8")
    assert re.findall(r'network: "(\w+)"', reference) == [engine.network_id()], RENEW


def test_the_levels_were_measured_with_todays_judging(tmp_path):
    [deal] = measure(1, tmp_path / "checkpoint")
    row = json.loads((FIXTURES / "level-deals.json").read_bytes())[0]
    found = [total[part] for total in deal["totals"]["phases"] for part in ("count", "cost")]
    assert found == pytest.approx(row[3:], abs=0.01), RENEW
