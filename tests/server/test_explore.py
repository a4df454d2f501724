"""The route with which a review's reader tries other moves."""

import pytest

from nlk.record import to_text
from tests.browser.reviewed import RECORD


@pytest.fixture(scope="module")
def path(server):
    replay = server.http("/api/deals", to_text(RECORD).encode())[1]["replay"]
    return f"/api/deals/{replay}/explore"


def test_a_move_is_tried_without_the_engine(server, path):
    status, found, _ = server.http(path, {"step": 2, "moves": ["Ad"]})
    assert (status, found["scenes"][0]["trick"], found["steps"][0]["seat"]) == (200, ["Ad"], 0)


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ({}, "bad_message"),
        ({"step": "2"}, "bad_message"),
        ({"step": 2, "depth": 9}, "bad_message"),
        ({"step": 10**30}, "bad_input"),
        ({"step": 2, "moves": ["eleven"]}, "bad_input"),
        ({"step": 2, "moves": ["8c"]}, "not_in_hand"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(server, path, asked, code):
    status, problem, _ = server.http(path, asked)
    assert (status // 100, problem["code"]) == (4, code)


def test_there_is_nothing_to_explore_in_an_unknown_deal(server):
    assert server.http("/api/deals/none/explore", {"step": 0})[1]["code"] == "no_deal"
