"""Playing with no network: the host is stopped, and the browser has been closed since."""

from playwright.sync_api import expect

from nlk import View, read_record
from nlk.record import position_from_json
from nlk.review import advise
from nlk.review.puzzles import bundled_puzzles
from tests.app.phone import build_of
from tests.browser.test_coach import make


def solve(phone, puzzle):
    """The native engine says what to play, so the device's must defend as that one does."""
    view = View.at(position_from_json(puzzle["position"]))
    while not view.result:
        move = advise(view)["move"]
        if view.turn == puzzle["position"]["turn"]:
            step = str(len(view.steps))
            expect(phone[".board[data-active]"]).to_have_attribute("data-step", step)
            make(phone, move)
        view = view.play(move)
    phone.sees("Solved!")


def test_a_deal_against_experts_its_review_and_a_puzzle(host, phone):
    phone.keep(host.app)
    host.stop()
    phone.restart()
    phone.keep(host.app)
    phone.start_deal("expert")
    phone.autopilot()
    phone.finish()
    phone.page.goto(phone.page.get_by_role("link", name="Review").first.get_attribute("href"))
    expect(phone[".chart:not([data-sketch])"]).to_be_visible(timeout=180_000)
    expect(phone["main progress:visible"]).to_have_count(0, timeout=180_000)
    with phone.page.expect_download() as download:
        phone.tap("Download as text")
    record = read_record(download.value.path())
    assert record.match.deals[0].result
    assert list(record.bots.values()).count("expert") == 3

    puzzle = next(puzzle for puzzle in bundled_puzzles().values() if puzzle["level"] == 2)
    phone.page.goto(f"{host.app}?puzzles={puzzle['id']}")
    solve(phone, puzzle)


def test_links_reload_and_back_work_on_every_page(host, phone):
    phone.keep(host.app)
    host.stop()
    for link, query in (("Learn", "?learn"), ("Puzzle", "?puzzles"), ("Adviser", "?adviser")):
        phone.page.get_by_role("link", name=link).first.click()
        phone.page.wait_for_url(host.app + query)
        phone.page.reload()
        expect(phone[".bar h1"]).to_contain_text(link, timeout=60_000)
        phone.page.go_back()
        phone.says("Ready offline")
    phone.tap("Rules")
    phone.sees("talon")
    phone.page.goto(f"{host.app}index.html?fbclid=1&learn")
    expect(phone[".bar h1"]).to_contain_text("Learn")
    phone[".logo"].click()
    phone.page.wait_for_url(host.app)


def test_an_update_waits_for_the_deal_and_keeps_it(host, phone, first, second):
    phone.keep(host.app)
    phone.start_deal("beginner")
    step, table = phone.play_a_while(), phone.page.url

    host.publish(second)
    other = phone.new_tab(host.app)
    other.get_by_text("waiting until you leave the table").wait_for()
    for page in (other, phone.page):
        page.reload()
        assert build_of(page) == first.id
    host.stop()
    phone.restart()
    phone.page.goto(table)
    assert (build_of(phone.page), phone.my_step()) == (first.id, step)

    phone.restart()
    phone.keep(host.app)
    phone.sees("Brand new")
    phone[f"a[href$='{table.rpartition('=')[2]}']"].first.click()
    assert (phone.my_step(), build_of(phone.page)) == (step, second.id)
    phone.autopilot()
    phone.finish()


def test_over_plain_http_it_plays_online_and_says_that_it_cannot_be_kept(host, phone):
    phone.page.goto(host.app.replace("127.0.0.1", "nlk.lan"))
    phone.says("Online only")
    phone.sees("does not begin with https")
    phone.start_deal("casual")
    assert phone.play_a_while() > 12
