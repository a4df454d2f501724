"""One family's game nights, through everything that used to make strangers of them.

The fixtures are what the first release left on the server and in three phones after an evening
of three deals, of which Béla lost two and Csilla one. Every deal here ends by a concession.
"""

import csv
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.cli.test_commands import nlk
from tests.server.harness import Server

FIXTURES = Path(__file__).parents[1] / "fixtures"
CODE = "5B3CXJ"
NO_COVER = ("--grace", 600)
TABLE_NAME = "Sunday at Nagyi’s"


def first_release_data(folder):
    folder.mkdir()
    with closing(sqlite3.connect(folder / "tables.sqlite")) as database:
        database.executescript((FIXTURES / "evening-v1.sql").read_text("utf-8"))
    return folder


def first_release_phones(person, address):
    stored = json.loads((FIXTURES / "evening-v1.json").read_bytes())
    for items in stored.values():
        entries = [{"name": name, "value": value} for name, value in items.items()]
        state = {"cookies": [], "origins": [{"origin": address, "localStorage": entries}]}
        yield person(f"{address}/t/{CODE}", storage_state=state)


def is_seated_as(phone, name):
    expect(phone[".people li"].filter(has_text="you")).to_contain_text(name)


def all_are_here(host):
    expect(host[".people li"]).to_have_count(4)  # With one bot.
    expect(host[".people"].first).not_to_contain_text("away")


def evening_after_the_upgrade(anna, bela, csilla):
    for phone, name in ((anna, "Anna"), (bela, "Béla"), (csilla, "Csilla")):
        is_seated_as(phone, name)
    assert ["Béla", "3", "2"] in bela.rows(".tally")
    anna.page.get_by_label("Table’s name").fill(TABLE_NAME)
    anna.tap("Save")
    anna.set_up(**{"The evening ends at": 2})
    bela.sees("An evening ends when somebody has 2 losses.")
    all_are_here(anna)
    anna.press("New evening")
    csilla.concede()
    csilla.finish()
    bela.tap("Next deal")
    csilla.concede()
    for phone in (anna, bela, csilla):
        result = phone.page.get_by_role("dialog", name="The evening is over")
        expect(result.locator(".losers li")).to_have_text(["Csilla"])


def evening_at_a_new_address(server, anna, bela, csilla):
    for phone in (anna, bela, csilla):
        phone.page.goto(f"{server.url}/t/{CODE}")
        expect(phone.button("Take a seat")).to_be_visible()
    bela.tap("I have played here before")
    bela.press("I am Béla")
    _, *command = bela["dialog code"].inner_text().split()  # The page says how to let the host in.
    printed = nlk(*command, "--data", server.data).output
    anna.page.goto(re.search(r"http\S+#seat=[\w-]+", printed)[0])
    anna.sees(f"Their screen shows {bela['.tag'].inner_text()}.")
    anna.tap("Yes, it is Béla")
    is_seated_as(bela, "Béla")
    csilla.tap("I have played here before")
    csilla.press("I am Csilla")
    anna.tap("Yes, it is Csilla")
    all_are_here(anna)

    anna.press("New evening")
    anna.concede()
    anna.finish()
    anna.tap("Table")
    anna.confirm("End the evening")
    expect(bela[".tally .losers li"]).to_have_text(["Anna"])


def clear_storage(phone, kinds):
    address = phone.page.url
    phone.page.goto("about:blank")
    cleared = {"origin": address.split("/t/")[0], "storageTypes": kinds}
    phone.context.new_cdp_session(phone.page).send("Storage.clearDataForOrigin", cleared)
    phone.page.goto(address)


def evening_of_cleared_phones(anna, bela, csilla):
    clear_storage(bela, "local_storage,indexeddb")  # As Safari does after seven days.
    is_seated_as(bela, "Béla")
    all_are_here(anna)
    anna.press("New evening")
    expect(csilla[".board[data-step]"]).to_be_visible()

    clear_storage(csilla, "local_storage,indexeddb,cookies")
    csilla["input[autocomplete=nickname]:visible"].fill("csilla")
    csilla.tap("Take a seat")
    csilla.press("I am Csilla")
    anna.tap("Yes, it is Csilla")
    expect(csilla.button("Take a seat")).to_be_hidden()
    csilla.concede()
    csilla.finish()


@pytest.mark.long
def test_three_evenings_end_with_one_right_row_a_person(person, installed, tmp_path):
    data = first_release_data(tmp_path / "data")
    with Server(data, *NO_COVER, env=installed) as server:
        family = list(first_release_phones(person, f"http://nlk.lan:{server.port}"))
        evening_after_the_upgrade(*family)
    with Server(data, *NO_COVER, env=installed) as server:
        evening_at_a_new_address(server, *family)
        evening_of_cleared_phones(*family)

        csilla = family[2]
        expect(csilla.page.get_by_role("heading", level=1)).to_have_text(TABLE_NAME)
        csilla.tap("Season and past evenings")
        assert [row[:3] for row in csilla.rows(".season")] == [
            ["Anna", "7", "1"],
            ["Béla", "7", "2"],
            ["Csilla", "7", "4"],
            ["Róka", "7", "0"],
        ]
        expect(csilla[".season details"]).to_have_count(4)
        csilla[".season summary"].last.click()
        expect(csilla[".season details[open] a"]).to_have_count(3)

        with csilla.page.expect_download() as download:
            csilla.tap("Download as a spreadsheet (CSV)")
        saved = download.value.path().read_text("utf-8")
        assert saved.rfind("\ufeff") == 0  # Spreadsheets know UTF-8 by this mark.
        assert saved.startswith('\ufeff"Season","Evening"')
        # A row for the season, and one for each evening.
        assert sum("Csilla" in row for row in csv.reader(saved.splitlines())) == 5

        csilla.page.goto(f"{server.url}/history")
        expect(csilla["main a[href*='/d/']"]).to_have_count(7)
