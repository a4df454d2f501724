"""The history in the app: a server's deal and the device's own, with the server gone."""

import json

from playwright.sync_api import expect

from tests.app.device import deal, rows
from tests.helpers import wait_until
from tests.server.harness import Server

REVIEWED = ".chart:not([data-sketch])"


def test_deals_are_judged_and_reviewed_on_the_device_and_the_review_stays(built, phone, tmp_path):
    with Server(tmp_path / "tables", "--site", built) as server:
        host, bela = server.table("Béla")
        bela.do("concede", deal=1)
        phone.keep(server.url)
        wait_until(lambda: phone.page.evaluate("localStorage['nlk.1.device']?.includes('true')"))
        tables = json.dumps([[host.code, host.key]])
        phone.page.evaluate("tables => localStorage['nlk.1.tables'] = tables", tables)
        phone.page.reload()
        phone.sees("With Béla")

    deal(phone, server.url)
    for label in ("Table", "Concede", "Concede"):
        phone.button(label).press("Enter")
    phone.sees("You concede")
    phone.page.goto(f"{server.url}/history")
    expect(phone[".listing a"]).to_contain_text(["You lost", "Béla lost"])
    wait_until(lambda: all("totals" in row for row in rows(phone.page, "deals")), 120)
    assert not [url for url in phone.requested if "judgements" in url]

    phone.page.get_by_role("link", name="Béla lost").click()
    expect(phone[REVIEWED]).to_be_attached(timeout=120_000)
    expect(phone[".coming"]).to_have_count(0, timeout=120_000)
    phone.page.go_back()
    [review] = rows(phone.page, "reviews")
    phone.page.go_forward()
    phone.page.reload()
    expect(phone[REVIEWED]).to_be_attached(timeout=120_000)
    assert (rows(phone.page, "reviews"), len(rows(phone.page, "records"))) == ([review], 2)
