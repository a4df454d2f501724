"""The adviser records the deal that was tapped, whatever happens to its requests."""

import json

import pytest

from tests.browser.faults.outing import wait_for
from tests.browser.faults.sweep import extents, sweep
from tests.browser.faults.walk import Step, Walk, key, nothing, press
from tests.browser.test_coach import wait_for_engine

NO_RULING = ["Not allowed"]


def at(step):
    return f".board:not([aria-busy])[data-step='{step}']"


def draw(card):
    return key(f".panel [data-card='{card}']")


def deal_first_cards(page):
    for card in ("7h", "8s", "9c", "Qd"):
        key(f"[data-card='{card}']")(page)


def has_moves(moves):
    def check(page):
        assert json.loads(page.evaluate("localStorage['nlk.1.adviser']"))["moves"] == moves.split()

    return check


def change_first_move(page):
    key(".corrections summary")(page)
    press("Change it")(page)


def ask_for_advice(page):
    wait_for(page, at(4), "the second tab does not follow the first")
    press("Advice")(page)
    wait_for(page, "text=Chance to lose", "the second tab gets no advice")


COLLECTING = Walk(
    "/adviser",
    [
        Step("open", nothing, ".editor"),
        Step("first cards", deal_first_cards, ".piles .card-word >> nth=3"),
        Step("start", press("Start"), at(0)),
        Step("a card that is kept", draw("As"), at(2), hasty=True),
        Step("a card that fits", draw("Th"), at(3), hasty=True),
        Step("its gift", key("[data-seat='2']"), at(4), hasty=True),
    ],
    never=NO_RULING,
    meddle=ask_for_advice,
    check=has_moves("draw:As keep draw:Th give:2"),
)

HANDS = [["7c", "9c", "Ad"], ["8c", "8d"], ["9d", "9s"], []]
ENDING = {"phase": 2, "trump": "h", "turn": 0, "piles": HANDS}
CORRECTING = Walk(
    "/adviser",
    [
        Step("open", nothing, at(2)),
        Step("take", key("[data-move=take]"), at(3)),
        Step("undo", press("Undo"), at(2), hasty=True),
        Step("redo", press("Redo"), at(3), hasty=True),
        Step("advice", press("Advice"), "text=Chance to lose", resumes=at(3), twice=True),
        Step("correct", press("Correct"), ".corrections", resumes=at(3)),
        Step("change the first move", change_first_move, at(0)),
        Step("another card", key("[data-card='9c']"), ".strip:has-text('does not beat')"),
        Step("another answer", key("[data-move=take]"), ".strip:has-text('nothing to take')"),
    ],
    stored={"adviser": {"draft": ENDING, "moves": ["7c", "8c"]}},
    never=NO_RULING,
    check=has_moves("9c take"),
)

REVIEWING = Walk(
    "/adviser",
    [
        Step("open", nothing, at(1)),
        Step("review", press("Review"), ".viewer", twice=True),
    ],
    stored={"adviser": {"draft": ENDING, "moves": ["7c"]}},
    check=has_moves("7c"),
)


@extents
def test_collecting(browser, server, whole):
    wait_for_engine(server)
    sweep(browser, server, COLLECTING, whole)


@pytest.mark.exhaustive
def test_correcting(browser, server):
    wait_for_engine(server)
    sweep(browser, server, CORRECTING, whole=True)


@pytest.mark.exhaustive
def test_reviewing(browser, server):
    sweep(browser, server, REVIEWING, whole=True)
