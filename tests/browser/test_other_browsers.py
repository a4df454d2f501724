"""A whole deal in Firefox and in WebKit, from the front page to the result."""

import json
import os
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from benchmarks import seeded_server
from tests.browser.layout.screens import AUDITOR
from tests.browser.other_browsers import Firefox, WebKit, missing_programs
from tests.helpers import wait_until
from tests.server.harness import Client, Server

BROWSERS = {"firefox": Firefox, "webkit": WebKit}
QUICK = {"seats": 4, "level": "beginner", "pace": "instant"}

HELPERS = """(() => {
  const errors = (window.pageErrors = []);
  addEventListener("error", ({ message }) => errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
  addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
  console.error = (...parts) => errors.push(parts.join(" "));

  window.shown = (selector, text) => [...document.querySelectorAll(selector)].find(
    (element) => element.getClientRects().length && (!text || element.textContent.trim() === text));
  // A card's index is the part of it that its neighbours leave free.
  window.aim = (element) => {
    if (!element) return null;
    element.scrollIntoView({ block: "nearest" });
    const index = element.querySelector(":scope[data-card] .index");
    const box = (index ?? element).getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
})()"""


@pytest.fixture(params=[pytest.param(name, marks=getattr(pytest.mark, name)) for name in BROWSERS])
def other(request, tmp_path):
    if missing := missing_programs(request.param):
        pytest.fail(f"This test needs {' and '.join(missing)}.")
    with ExitStack() as stack:
        yield BROWSERS[request.param](stack, tmp_path)


@pytest.fixture
def server(installed, tmp_path):
    """One that always deals the same cards, so that a fault can be found again."""
    command = (sys.executable, "-P", seeded_server.__file__, "1")
    with Server(tmp_path / "tables", env=installed, command=command) as running:
        yield running


def look(other, moment):
    other.evaluate(AUDITOR)
    faults = other.evaluate(f"auditLayout({{live: {json.dumps(moment != 'front')}}})")["faults"]
    if folder := os.environ.get("NLK_SHOTS"):
        Path(folder, f"{moment}-{type(other).__name__}.png").write_bytes(other.picture())
    return [(moment, *fault) for fault in faults]


def make_move(other, anna):
    """Choices are made with the mouse. Forced moves are not, as the page may make them first."""
    step, legal = anna.scene["step"], anna.scene["legal"]
    board = f".board[data-active][data-step='{step}']"
    control = f"""shown("{board} :is([data-move='{legal[0]}'], [data-card='{legal[0]}'])")"""

    def is_made():
        if len(legal) == 1:
            other.evaluate(f"{control}?.click()")
        elif spot := other.evaluate(f"aim({control})"):
            other.click(*spot)
        return anna.do("ping").scene["step"] > step

    wait_until(is_made, every=0.1)


@pytest.mark.long
def test_a_whole_deal(other, server):
    other.resize(360, 640)
    other.go(server.url)
    other.evaluate(f"localStorage.setItem('nlk.1.bots', {json.dumps(json.dumps(QUICK))})")
    other.go(server.url)
    other.evaluate(HELPERS)
    texts = server.http("/web/lang/en.json")[1]
    start = wait_until(lambda: other.evaluate(f"aim(shown('button', '{texts['home.bots']}'))"))
    faults = look(other, "front")
    assert other.evaluate("pageErrors") == []
    other.click(*start)
    wait_until(lambda: other.evaluate("!!document.querySelector('.board')"), every=0.2)
    other.evaluate(HELPERS)

    # The same seat on a second device tells the test what is legal.
    code, key, _ = json.loads(other.evaluate("localStorage['nlk.1.tables']"))[0]
    anna = Client(server, code, key)
    phases = set()
    while not anna.until(lambda: anna.my_turn or (anna.scene or {}).get("result")).scene["result"]:
        phase, is_choice = anna.scene["phase"], len(anna.scene["legal"]) > 1
        if is_choice and phase not in phases:
            phases.add(phase)
            wait_until(lambda: other.evaluate("!!shown('.board[data-active]')"))
            faults += look(other, f"phase-{phase}")
        make_move(other, anna)

    wait_until(lambda: other.evaluate(f"!!shown('button', '{texts['next_deal']}')"))
    other.resize(640, 360)
    faults += look(other, "result")
    assert other.evaluate("pageErrors") + other.errors == []
    assert not faults, "\n".join(map(str, faults))
