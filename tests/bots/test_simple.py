from collections import Counter

import pytest

from nlk import NlkError, View, make_bot
from nlk.record import position_from_json
from tests.helpers import VECTORS, collecting, shedding

GREEDY_DEALS = [vector for vector in VECTORS if vector["name"].startswith("greedy bots")]


@pytest.mark.parametrize("vector", GREEDY_DEALS, ids=lambda vector: vector["name"])
def test_greedy_plays_the_stored_deals(vector):
    view, bot = View.at(position_from_json(vector["position"])), make_bot("greedy")
    for move in vector["moves"]:
        assert str(bot.choose(view)) == ("draw" if move.startswith("draw") else move)
        view = view.play(move)


@pytest.mark.parametrize(
    ("view", "move"),
    [
        (collecting("8c|Qs|9h|8d", turn=2), "give:3"),
        (shedding("7h As Ad|7c||"), "Ad"),
        (shedding("7h Ac|7c||", table="Kc"), "Ac"),
        (shedding("As|7c||", table="Kc"), "take"),
    ],
)
def test_greedy_makes_the_cheapest_move(view, move):
    assert str(make_bot("greedy").choose(view)) == move


def test_random_gives_each_move_an_equal_chance():
    view, bot = shedding("9c Jc 7h As|7c||", table="8c"), make_bot("random", seed=1)
    counts = Counter(str(bot.choose(view)) for _ in range(4000))
    assert set(counts) == {"9c", "Jc", "7h", "take"}
    assert all(900 < count < 1100 for count in counts.values())


def test_an_unknown_bot_lists_the_known_ones():
    with pytest.raises(NlkError, match=r"'bset'.*greedy"):
        make_bot("bset")
