"""The device's store in a real browser: two tabs, no room, old and damaged rows, and links."""

import json

from playwright.sync_api import expect

from tests.app.device import deal, my_turn, put, rows
from tests.helpers import FIXTURES, wait_until
from tests.server.harness import Server

MOVES = ".gives button, .move:not([aria-disabled])"
# As a browser does it: the transaction is aborted, and its error says why.
FAIL_WRITES = """(name) => {
  globalThis.put ??= IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = !name ? put : function () {
    Object.defineProperty(this.transaction, "error", { value: new DOMException("", name) });
    this.transaction.abort();
  };
}"""


def step_of(page):
    return int(page.locator(".board").get_attribute("data-step"))


def move(page):
    page.locator(MOVES).filter(visible=True).first.evaluate("button => button.click()")


def test_two_tabs_show_one_deal_and_either_goes_on_alone(host, phone):
    phone.keep(host.app)
    phone.make_forced_moves_by_hand()
    step = deal(phone, host.app, pace="fast", seats=6)
    first, second = phone.page, phone.new_tab(phone.page.url)
    assert my_turn(second) == step
    move(second)
    wait_until(lambda: step_of(first) > step)

    # The second tab runs the bots now, and is closed in the middle of their moves.
    while second.locator(".board[data-active]").count():
        move(second)
        second.wait_for_timeout(400)
    second.close()
    step = my_turn(first)
    [table] = rows(first, "tables")
    assert len(table["moves"].split()) == step

    for failure, says in (("QuotaExceededError", "is full"), ("SecurityError", "not let NLK")):
        first.workers[-1].evaluate(FAIL_WRITES, failure)
        first.wait_for_timeout(500)  # Or it would be taken for a double tap.
        move(first)
        phone.sees(says)
        assert (step_of(first), rows(first, "tables")) == (step, [table])
    first.workers[-1].evaluate(FAIL_WRITES, None)
    first.wait_for_timeout(500)
    move(first)
    wait_until(lambda: step_of(first) > step)

    first.go_back()
    first.go_forward()
    assert my_turn(first) > step


def test_stored_rows_open_beside_a_damaged_one_and_a_link_carries_a_deal(
    host, new_phone, installed, tmp_path
):
    phone, shelves = new_phone(), json.loads((FIXTURES / "device-v1.json").read_bytes())
    [code], [name] = shelves["tables"], shelves["deals"]
    shelves["tables"]["MYBBBBBB"] = shelves["tables"][code] | {"id": "MYBBBBBB", "sheet": 7}
    moves = shelves["records"][name]
    moves["record"] = moves["record"].replace("Anna", "<b>A</b>")
    phone.keep(host.app)
    deal(phone, host.app)
    put(phone.page, shelves)
    phone.page.goto(f"{host.app}?t=MYBBBBBB")
    phone.sees("is damaged")
    phone.page.goto(f"{host.app}?d={name}")
    expect(phone[".chart:not([data-sketch])"]).to_be_visible()
    phone.tap("Share")
    link = phone.page.get_by_role("textbox", name="Link to this review").input_value()
    assert phone.page.url == link

    friend = new_phone()
    friend.page.goto(link[:-20])
    expect(friend["main"]).to_contain_text("damaged or cut short", timeout=120_000)
    friend.page.goto(link + ").")
    friend.sees("<b>A</b>")
    friend.sees("the deck matches the seal")
    with Server(tmp_path / "tables", env=installed) as server:
        guest = new_phone()
        guest.page.goto(link.replace(host.app, f"{server.url}/"))
        guest.sees("<b>A</b>")
        guest.page.close()

    phone.page.goto(f"{host.app}?t={code}")
    assert my_turn(phone.page) >= len(shelves["tables"][code]["moves"].split())
    for label in ("Table", "Delete the table", "Delete the table"):
        phone.tap(label)
    phone.sees("deleted")
    assert [row["id"] for row in rows(phone.page, "deals")] == [name]  # It stays in the history.
    assert len(rows(phone.page, "tables")) == 2
