"""One walk, with the faults that a plan has in store for it."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from playwright.sync_api import Error

from tests.browser.faults.network import Network

PATIENCE = 60  # Seconds, after which a page is stuck.
_TRY_AGAIN = 'role=button[name="Try again"]'

_NEW_MODULE = """() => {
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  performance.clearResourceTimings();
  return loaded.findLast((name) => /[.](js|css)$/.test(name));
}"""


def new_module(page):
    return page.evaluate(_NEW_MODULE)


def sees(page, sight):
    try:
        return sight(page) if callable(sight) else page.locator(sight).filter(visible=True).count()
    except Error:  # The page is being replaced.
        return False


def wait_for(page, sight, complaint):
    for _ in glances(page, complaint):
        if sees(page, sight):
            return


def glances(page, complaint):
    """Yields ever less often, to leave the page its CPU. Network events are handled between."""
    began = time.monotonic()
    while (waited := time.monotonic() - began) < PATIENCE:
        yield
        page.wait_for_timeout(min(20 + 200 * waited, 300))
    raise AssertionError(complaint)


class Plan(NamedTuple):
    """What goes wrong: see ``Network``. A second tab is opened after the step ``tab``."""

    aim: Callable = lambda *_: None
    module: str | None = None
    tab: int | None = None


class Outing:
    def __init__(self, person, server, walk, plan):
        self._person, self._server, self._walk, self._plan = person, server, walk, plan
        self._page, self._second = person.context.new_page(), None
        self.modules = {}  # The last script or style sheet that each step loaded.

    def take(self):
        try:
            self._begin()
            self._take_steps()
            if self._second:
                self._walk.meddle(self._second)
            self._walk.check(self._page)
            assert not self._person.errors, self._person.errors
        finally:
            for page in self._person.context.pages[1:]:
                page.close()
        return self

    def _begin(self):
        page, walk, url = self._page, self._walk, self._server.url
        self._person.errors.clear()
        storage = {"origin": url, "storageTypes": "local_storage,indexeddb,cookies"}
        page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", storage)
        if walk.stored or walk.prepare:
            page.goto(url if walk.prepare else f"{url}/web/icon.svg")
            texts = {f"nlk.1.{name}": json.dumps(value) for name, value in walk.stored.items()}
            page.evaluate("texts => void Object.assign(localStorage, texts)", texts)
            if walk.prepare:
                walk.prepare(page)
                page.goto("about:blank")
        self.network = Network(page, self._server, self._plan.aim, self._plan.module)
        page.goto(url + walk.path, wait_until="commit")

    def _take_steps(self):
        steps, number = self._walk.steps, 0
        while number < len(steps):
            address = self._page.url.partition("?")[0]
            steps[number].do(self._page)
            while not self._finish(steps[number]):
                if self._page.url.startswith(address):  # Else there is nothing to tap yet.
                    number = self._go_on_impatiently(number)
                self.network.release()
            if module := sees(self._page, new_module):
                self.modules[steps[number].name] = module
            if self._plan.tab == number:
                self._open_second_tab(steps[number])
            number += 1

    def _finish(self, step):
        """Waits for the step's outcome, as a player would. False if a request is being held."""
        page, has_repeated = self._page, False
        for _ in glances(page, f"stuck at the step '{step.name}'"):
            if self.network.held or sees(page, step.shows):
                break
            if self.network.struck and sees(page, _TRY_AGAIN):
                with suppress(Error):  # The page may have recovered by itself just now.
                    page.locator(_TRY_AGAIN).last.dispatch_event("click", timeout=1000)
            elif step.again and not has_repeated and sees(page, "role=alert"):
                has_repeated = True
                step.do(page)
        return not self.network.held

    def _go_on_impatiently(self, number):
        """Does all that may be done before an answer comes. Returns the last step's number."""
        steps = self._walk.steps
        if steps[number].twice and not sees(self._page, steps[number].shows):
            steps[number].do(self._page)
        while number + 1 < len(steps) and steps[number + 1].hasty:
            number += 1
            steps[number].do(self._page)
        return number

    def _open_second_tab(self, step):
        second = self._second = self._person.context.new_page()
        second.goto(self._page.url)
        wait_for(second, step.resumes or step.shows, f"a second tab is lost at '{step.name}'")
        self._page.bring_to_front()
