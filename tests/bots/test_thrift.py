"""``expert`` searches by what is at stake."""

from dataclasses import replace

import pytest

from nlk import engine, make_bot
from nlk.bots import Limits
from tests.helpers import shedding

THREE = shedding("7c Ac 8d Kh|8c Kc 9d 7h|9c Qc Ad 8h|")


@pytest.fixture
def budgets(monkeypatch):
    """The searches that a bot makes, if they find these chances that it loses."""

    def budgets(bot, chances, view=THREE, limits=Limits()):  # noqa: B008
        given, chances = [], iter(chances)

        def search(view, nodes, *_):
            given.append(nodes)
            return replace(look, losses=(next(chances),) * 4)

        monkeypatch.setattr(engine, "choose_move", search)
        make_bot(bot).choose(view, limits)
        return given

    look = engine.choose_move(THREE, 0)
    return budgets


@pytest.mark.parametrize(
    ("chances", "searches"),
    [
        ([0.0005], [0]),
        ([0.9995], [0]),
        ([0.01, 0.015], [0, 300]),
        ([0.99, 0.99], [0, 300]),
        ([0.1, 0.5], [0, 3000]),
        ([0.01, 0.03, 0.4, 0.5], [0, 300, 900, 3000]),
    ],
)
def test_the_search_grows_with_the_stake(budgets, chances, searches):
    assert budgets("expert", chances) == searches


def test_an_ending_gets_the_solver_however_sure_the_network_is(budgets):
    assert budgets("expert", [1.0], shedding("7c Ad|8c||")) == [3000]


def test_limits_and_the_other_bots_are_not_thrifty(budgets):
    assert budgets("expert", [0.0], limits=Limits(nodes=3000)) == [3000]
    assert budgets("best", [0.0]) == [3000]
    assert budgets("skilled", [0.5]) == [0]
