"""Looking round a deal, the verdict on it, and one deal of a big record."""

import json
from typing import get_args

import pytest

from nlk import Deal, IllegalMove, Match, NlkError, Record
from nlk.api.deals import read_upload
from nlk.languages import LANGUAGES, texts
from nlk.record import to_json, to_text
from nlk.review import review
from nlk.review.exploring import DealQuestion, explore
from nlk.review.saved_answers import saved_answers
from nlk.review.verdict import Verdict, luck_or_play
from tests.helpers import FIXTURES, after, collecting, fresh_deal, played_out, shedding

ENDING = after(Deal.from_position(shedding("7c Ad|8c||").position), "7c 8c")


def test_every_legal_move_gets_its_chance_and_the_best_comes_first():
    assert explore(ENDING, DealQuestion(0, options=True))["options"] == [
        {"move": "Ad", "chance": 0, "exact": True},
        {"move": "7c", "chance": 1, "exact": True},
    ]
    assert explore(ENDING, DealQuestion(2, options=True))["options"] == []
    deal = played_out(fresh_deal(), "random", stop=70)
    for step in (1, 35, 69):
        options = explore(deal, DealQuestion(step, options=True))["options"]
        legal = map(str, deal.rewind(step).legal_moves())
        assert sorted(option["move"] for option in options) == sorted(legal)


def test_other_moves_can_be_tried_and_a_mistake_explained():
    found = explore(ENDING, DealQuestion(0, ("Ad", "take"), options=True))
    assert [(step["seat"], step["card"]) for step in found["steps"]] == [(0, "Ad"), (1, "Ad")]
    assert [scene["trick"] for scene in found["scenes"]] == [["Ad"], []]
    assert [option["move"] for option in found["options"]] == ["7c"]
    assert explore(ENDING, DealQuestion(0, compare=("7c", "Ad")))["moment"]["reason"] == "solved"


def test_a_draw_that_is_tried_brings_the_card_that_came_next():
    deal = after(Deal.from_position(collecting("Ah|Ks|9c|9d").position), "give:1 draw:Jc")
    assert explore(deal, DealQuestion(0, ("draw",)))["scenes"][0]["drawn"] == "Jc"


@pytest.mark.parametrize(
    ("question", "error", "words"),
    [
        (DealQuestion(3), NlkError, "step: must be from 0 to 2"),
        (DealQuestion(-1), NlkError, "step: must be from 0 to 2"),
        (DealQuestion(0, ("8c",)), IllegalMove, "8♣"),
        (DealQuestion(0, ("draw",)), IllegalMove, "talon is gone"),
        (DealQuestion(0, ("7c",) * 101), NlkError, "at most 100"),
        (DealQuestion(0, compare=("7c", "7c")), NlkError, "two different legal moves"),
        (DealQuestion(0, compare=("7c", "take")), NlkError, "two different legal moves"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused(question, error, words):
    with pytest.raises(error, match=words):
        explore(ENDING, question)


def test_a_saved_page_has_each_position_each_move_and_each_line():
    answers = saved_answers(ENDING, review(ENDING))
    lines = {"0|7c|", "0|Ad|", "1|8c|", "1|take|", "0|7c 8c|", "0|Ad take 7c|"}
    assert set(answers) == {"0||options", "1||options", "2||options", *lines}
    assert answers["0|Ad take 7c|"] == explore(ENDING, DealQuestion(0, ("Ad", "take", "7c")))


def test_luck_or_play_is_decided_as_on_the_page_and_can_be_said():
    cases = json.loads((FIXTURES / "verdicts.json").read_bytes())
    assert [luck_or_play(*case[:3]) for case in cases] == [case[3] for case in cases]
    assert {case[3] for case in cases} == set(get_args(Verdict))
    assert all(f"verdict.{case[3]}" in texts(name) for case in cases for name in LANGUAGES)


@pytest.mark.parametrize("write", [to_text, to_json])
def test_one_deal_is_taken_from_a_record_of_200(write):
    usual = played_out(Deal.from_position(fresh_deal(6).position, fresh_deal(6).talon))
    short = usual.rewind(5).concede(2)
    match = Match(6)
    for number in range(1, 201):
        match = match.add(short if number == 137 else usual)
    record = Record(tuple("ABCDEF"), match)
    data = write(record).encode()
    assert len(data) > 200_000
    upload = read_upload(data, "137")
    assert (upload.text, upload.deals_in_record) == (to_text(record.one_deal(136)), 200)
    with pytest.raises(NlkError, match="no such deal"):
        read_upload(data, "201")
