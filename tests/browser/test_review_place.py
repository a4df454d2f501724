"""A review keeps the reader's place through Back, a reload and a failed request."""

import json
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from nlk import Deal, Record
from tests.browser.past import keep, own_deal
from tests.browser.reviewed import NAMES, reviewed
from tests.helpers import shedding

IN_A_LINE = ".board[data-line]"


def test_a_reload_keeps_the_line_and_back_returns_to_the_deal(person, server):
    anna = person("/lessons")
    anna.page.goto(server.url + reviewed(server))
    expect(anna[".key-move"]).to_be_visible()
    anna.press("Lines")
    anna["[data-line=better] .chip"].first.press("Enter")
    expect(anna[".counter"]).to_have_text("1 / 3")
    anna.press("One move on")
    anna.page.reload()
    expect(anna["[data-line=better] [aria-current]"]).to_contain_text("Béla takes")

    anna.press("Share")  # Back closes a dialog first.
    anna.page.go_back()
    expect(anna["dialog"]).to_have_count(0)
    anna.page.wait_for_function("history.state.entry === 'spare'")
    expect(anna[IN_A_LINE]).to_be_visible()
    anna.page.go_back()
    expect(anna[".counter"]).to_have_text("3 / 4")

    # A line that was left by its button costs no Back of its own.
    anna["[data-card=Ad]"].press("Enter")
    expect(anna[IN_A_LINE]).to_be_visible()
    anna.press("Back to the deal")
    anna.page.evaluate("history.back()")
    anna.page.wait_for_url("**/lessons")


def test_both_lines_are_in_view_on_a_phone(person, server):
    start = shedding("7h 8c 8s 9s|7c Td Jc Jh Qc Ah|7d 7s 8d 8h 9c 9d|Ts Jd Qs Kh As").position
    anna = person(reviewed(server, Record.of(Deal.from_position(start).play("7h"), NAMES)))
    expect(anna[".verdict .grade"]).to_be_visible()
    anna.press("Lines")
    for name in ("better", "played"):
        expect(anna[f"[data-line={name}] .chip"].first).to_be_in_viewport(ratio=0.99)
    anna["[data-line=played] .chip"].first.press("Enter")
    expect(anna[IN_A_LINE]).to_be_visible()
    anna.press("To the end")
    expect(anna["[data-line=played] .chip"].last).to_be_in_viewport(ratio=0.9)
    anna.check("review-long-lines")


def test_each_request_is_made_again_with_no_tap(person, server):
    address, anna, failed = reviewed(server), person("/lessons"), set()
    busy = json.dumps({"code": "engine_busy", "details": {}})

    def fail_once(route):
        if route.request.url in failed:
            return route.continue_()
        failed.add(route.request.url)
        return route.fulfill(status=502, body="Bad Gateway")

    anna.page.route("**/api/deals/**", fail_once)
    anna.page.goto(server.url + address)
    expect(anna[".key-move"]).to_be_visible()
    anna.page.route("**/explore", lambda route: route.fulfill(status=503, body=busy))
    anna.press("All moves")
    expect(anna[".offline"]).to_have_text("Waiting for the engine…")
    anna.page.unroute("**/explore")
    expect(anna["[data-option=Ad]"]).to_be_visible()
    assert len(failed) == 3


@pytest.mark.parametrize("target", ["_self", "_blank"])
def test_a_review_leads_back_to_the_table_that_it_was_opened_from(person, server, target):
    host, bela = server.table("Béla")
    bela.do("concede", deal=1)
    anna = person(f"/t/{host.code}#seat={host.key}")
    link = anna.page.get_by_role("link", name="Review")
    if target == "_self":
        link.evaluate("link => { link.target = '_self'; link.click(); }")
        anna.page.get_by_role("link", name="Back to the table").click()
    else:
        with anna.context.expect_page() as opened:
            link.click()
        with opened.value.expect_event("close"):
            way_back = opened.value.get_by_role("link", name="Back to the table")
            way_back.evaluate("link => setTimeout(() => link.click(), 50)")
    expect(anna.button("Next deal")).to_be_visible()


def test_my_own_deal_has_my_own_date(person, server):
    address, anna = reviewed(server), person("/lessons", timezone_id="Asia/Tokyo")
    ended = datetime(2031, 3, 1, 20, tzinfo=UTC).timestamp() * 1000
    keep(anna.page, [own_deal(0) | {"id": address.removeprefix("/d/"), "ended": ended}])
    anna.page.goto(server.url + address)
    anna.sees("2031-03-02 · ")
