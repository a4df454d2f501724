"""What a first visit costs: the bytes that reach a browser with an empty cache, headers and all."""

import gzip
import json

import pytest

from nlk.languages import LANGUAGES, browser_texts
from tests.browser.person import Person
from tests.server.harness import Client, new_key

BUDGET = 150_000


def compressed_size(language):
    return len(gzip.compress(json.dumps(browser_texts(language), ensure_ascii=False).encode()))


LANGUAGE = max(LANGUAGES, key=compressed_size)
TEXTS = browser_texts(LANGUAGE)


class Meter:
    """Adds up a page's responses as they came over the wire, and its messages before a move."""

    def __init__(self, page):
        self.page, self._sizes = page, []
        session = page.context.new_cdp_session(page)
        session.on("Network.loadingFinished", lambda e: self._sizes.append(e["encodedDataLength"]))
        session.on("Network.webSocketFrameReceived", self._count_message)
        session.send("Network.enable")

    def _count_message(self, event):
        """Moves are play, not loading, and chance decides how many come before the player's."""
        text = event["response"]["payloadData"]
        if not (json.loads(text).get("scene") or {}).get("step"):
            self._sizes.append(len(text.encode()))

    def read(self, what):
        self.page.wait_for_load_state("networkidle")
        print(f"{what} ({LANGUAGE}): {sum(self._sizes) / 1000:.0f} KB")
        return sum(self._sizes)


@pytest.fixture
def newcomer(browser):
    person = Person(browser, locale=LANGUAGE)
    yield person
    person.context.close()
    assert person.errors == []


def test_the_front_page_and_a_first_deal_load_under_150_kb(newcomer, server):
    meter = Meter(newcomer.page)
    newcomer.page.goto(server.url)
    newcomer.button(TEXTS["home.bots"]).wait_for()
    front_page = meter.read("The front page")
    newcomer.tap(TEXTS["home.bots"])
    newcomer[".board[data-step]"].wait_for()
    assert 0 < front_page < meter.read("The front page and a first deal") < BUDGET


def test_a_first_deal_by_invitation_loads_under_150_kb(newcomer, server):
    host = Client(server, server.new_table(key := new_key()), key)
    meter = Meter(newcomer.page)
    newcomer.page.goto(f"{server.url}/t/{host.code}")
    newcomer.tap(TEXTS["sit"])
    host.until(lambda: len(host.table["members"]) == 2).do("start", deal=1)
    newcomer[".board[data-step]"].wait_for()
    assert 0 < meter.read("A first deal by invitation") < BUDGET
