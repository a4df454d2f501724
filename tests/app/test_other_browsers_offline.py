"""A whole deal against experts in Firefox and in WebKit, with the host stopped."""

import json
from contextlib import ExitStack

import pytest

from tests.browser.person import AUTOPILOT
from tests.browser.test_other_browsers import BROWSERS, HELPERS
from tests.helpers import wait_until

EXPERTS = {"seats": 4, "level": "expert", "pace": "instant"}


def wait_for(browser, selector, text="", seconds=300):
    found = f"""[...document.querySelectorAll({json.dumps(selector)})].some(
      (element) => element.getClientRects().length && element.textContent.includes("{text}"))"""
    try:
        wait_until(lambda: browser.evaluate(found), seconds, every=0.5)
    except BaseException:
        print(browser.evaluate("[document.body.innerText, window.pageErrors]"), browser.errors)
        raise


def press(browser, label):
    wait_for(browser, ".button", label)
    browser.evaluate(HELPERS)
    browser.evaluate("void (console.warn = console.error)")  # A worker that fails only warns.
    browser.click(*browser.evaluate(f"aim(shown('.button', '{label}'))"))


@pytest.mark.parametrize("name", BROWSERS)
def test_a_whole_deal_offline(name, host, tmp_path):
    with ExitStack() as stack:
        browser = BROWSERS[name](stack, tmp_path)
        browser.go(host.app)
        wait_for(browser, ".app-brief", "Ready offline")
        browser.evaluate(f"localStorage.setItem('nlk.1.bots', {json.dumps(json.dumps(EXPERTS))})")
        host.stop()

        browser.go(f"{host.app}index.html")
        press(browser, "Play against bots")
        wait_for(browser, ".board[data-active]")
        browser.evaluate(HELPERS)
        browser.evaluate(f"({AUTOPILOT})()")
        wait_for(browser, "button", "Next deal")
        assert browser.evaluate("pageErrors") + browser.errors == []

        # Bots would play simply if their engine had not started. A review cannot do without it.
        browser.go(browser.evaluate("shown('a', 'Review').href"))
        wait_for(browser, ".chart:not([data-sketch])")
        assert browser.errors == []
