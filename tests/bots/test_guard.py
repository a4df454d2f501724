import threading
from types import SimpleNamespace

import pytest

from nlk import Card, make_bot
from nlk.bots.guard import choose_safely
from tests.helpers import shedding

VIEW = shedding("7c Ad|8c||")
RELEASE = threading.Event()


@pytest.mark.parametrize(
    "choose",
    [lambda *_: 1 / 0, lambda *_: Card.parse("8c"), lambda *_: None, lambda *_: RELEASE.wait(5)],
    ids=["crashes", "plays illegally", "returns nothing", "overruns"],
)
def test_a_failing_bot_is_replaced_by_a_legal_move_and_a_log_line(choose, caplog):
    assert str(choose_safely(SimpleNamespace(choose=choose), VIEW, grace=0.2)) == "7c"
    assert "greedy made its move" in caplog.text


def test_a_working_bot_is_obeyed():
    assert str(choose_safely(SimpleNamespace(choose=lambda *_: Card.parse("Ad")), VIEW)) == "Ad"


def test_the_game_goes_on_while_the_engine_compiles(monkeypatch):
    monkeypatch.setattr("nlk.engine.is_ready", lambda: False)
    assert str(choose_safely(make_bot("best"), VIEW)) == "7c"
