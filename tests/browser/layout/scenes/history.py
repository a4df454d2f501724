"""The history's page, and the front page of someone who has played."""

from tests.browser.kept import NOON, choose_file, keep, kept_deal
from tests.browser.layout.positions import JAPANESE, WIDE
from tests.browser.layout.scenes import scene

NINE = {"names": [WIDE, JAPANESE, "Alexandra", *"ABCDEF"], "bots": [None] * 4 + ["expert"] * 5}
HELPED = {"hints": True, "undos": 2, "covered": True, "from_position": True}


def empty_the_store(visitor):
    """The browser is shared by all scenes. A page closes its database for this."""
    visitor.page.evaluate("new Promise(done => indexedDB.deleteDatabase('nlk').onsuccess = done)")


@scene
def history(visitor):
    empty_the_store(visitor)
    visitor.open("/history")
    choose_file(visitor.page, b"NLK record 1")
    visitor.finds(".backup [role=alert]")
    visitor.look("history-empty")
    deals = [
        kept_deal(0, loser=0),
        kept_deal(1, **NINE, **HELPED, seat=2, loser=0, table_name=WIDE * 2),
        kept_deal(30, loser=None, drawn=[0, 2]),
        kept_deal(9000, loser=1),
    ]
    keep(visitor.page, deals)
    visitor.open("/history", until=".listing")
    visitor.look("history")
    visitor.open("/history?outcome=lost&from=2026-03-01", until=".listing")
    visitor.look("history-filtered")
    empty_the_store(visitor)


@scene
def front_page_returning(visitor):
    notes = [
        {"name": "Vasárnap este", "people": ["Anna", "Béla", JAPANESE], "seen": NOON},
        {"amongBots": True, "unfinished": True, "seen": NOON - 10**8},
        {"people": [WIDE, "Alexandra"], "seen": NOON - 10**11},
        {},
        {},
    ]
    tables = [[letter * 6, "0" * 32, note] for letter, note in zip("WMQBC", notes, strict=True)]
    visitor.remember(tables=tables)
    # The server has none of these tables, and would say so.
    visitor.page.route("**/mine", lambda route: route.abort())
    visitor.open("/", until=".go-on")
    visitor.look("front-returning", shows=[".go-on"])
    visitor.tap(".listing button")
    visitor.look_at_dialog("front-forget")
    visitor.page.unroute("**/mine")
