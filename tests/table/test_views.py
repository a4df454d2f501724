"""What each viewer is shown."""

import pytest

from nlk.table import dealing
from nlk.table.events import DealEnded
from nlk.table.views import Timing, state_for
from tests.helpers import collecting, shedding
from tests.table.tables import after, at, do, played


def scene_for(table, key):
    return state_for(table, key, Timing(0, 20))["scene"]


@pytest.mark.parametrize(
    ("settings", "tracked", "hands"),
    [({}, False, 1), ({"tracker": True}, True, 1), ({"open_hands": True}, True, 4)],
)
def test_the_tracker_lies_between_hidden_and_open_hands(settings, tracked, hands):
    scene = scene_for(after(at(shedding("7c 7d|8d|9d|Td"), "B", **settings), "7c take"), "A")
    assert bool(scene["tracker"]) == tracked
    assert sum(pile["hand"] is not None for pile in scene["piles"]) == hands


def test_what_is_shown_changes_only_with_the_next_deal():
    table = do(at(shedding("7c 7d|8d|9d|Td"), "B"), "A", "configure", settings={"tracker": True})
    assert scene_for(table, "A")["tracker"] is None


def test_i_can_look_through_my_own_stack_and_no_other():
    table = at(collecting("7h 8s|Ks Ad|9c|Qd"), "B")
    assert [pile["stack"] for pile in scene_for(table, "B")["piles"]][:2] == [None, ["Ks", "Ad"]]
    assert not any(pile["stack"] for pile in scene_for(table, "a watcher")["piles"])


@pytest.mark.parametrize(
    "end",
    [lambda table: played(table, lambda deal: False), lambda table: dealing.concede(table, 2)],
)
def test_the_end_of_a_deal_is_one_event_which_the_tally_follows(end):
    table = end(at(shedding("7c|8c|7d 7s|9c")))
    [ended] = table.events
    assert (type(ended), ended.loser, ended.record.match.losses) == (DealEnded, 2, (0, 0, 1, 0))
    assert [row.losses for row in table.sheet.tally] == [0, 0, 1, 0]
