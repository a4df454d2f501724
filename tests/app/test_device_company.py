"""Passing one device round, and finding a server. Each new screen is audited for its layout."""

import os
from pathlib import Path

from playwright.sync_api import expect

from nlk.languages import Words
from tests.app.device import choose
from tests.browser.layout.screens import SCREENS, Window

NAMES = ("Wwwwwwwwwwwwwwwwwwww", "<b>さくら</b>", "Béla")
HAND = ".hand button:visible"


def test_three_people_pass_a_phone(host, new_phone):
    language = "hu"  # Its texts are the longest.
    phone, words, faults = new_phone(locale=language), Words(language), []
    page, window = phone.page, Window(phone.page)

    def look(moment, *shows):
        # Playwright scrolls about when it has to try a tap again.
        page.evaluate("document.querySelectorAll('*').forEach((one) => one.scrollTo(0, 0))")
        for screen in SCREENS:
            window.become(screen)
            found = window.audit(shows=shows)["faults"]
            faults.extend((moment, str(screen), *fault) for fault in found)
            if folder := os.environ.get("NLK_SHOTS"):
                window.save_picture(Path(folder, "layout", f"{moment}.{language}.{screen}.png"))
        window.become(SCREENS[1])

    page.goto(host.app)
    choose(page)
    phone.tap(words("home.friends"))
    phone["dialog input"].fill("javascript:alert(1)")
    phone.tap(words("friends.go"))
    phone.sees(words("friends.bad_link"))
    look("no-server")
    phone["dialog input"].fill(f"Here: {host.app}?from=chat.")
    phone.tap(words("friends.go"))
    page.wait_for_url(f"{host.app}?from=chat")

    phone.tap(words("passing"))
    phone.tap(words("passing.add"))
    for index, name in enumerate(NAMES):
        phone["dialog input"].nth(index).fill(name)
    look("who-plays")
    phone.tap(words("first_deal"))
    expect(phone[".board[data-active]"]).to_be_visible(timeout=90_000)
    look("passed-collecting")
    phone.autopilot()
    expect(phone[".curtain"]).to_be_visible(timeout=90_000)
    phone.hands_off()
    look("curtain", ".curtain button")
    next_up = phone[".curtain bdi"].inner_text()
    assert next_up in NAMES

    for then_reload in (True, False):
        expect(phone[HAND]).to_have_count(0)
        expect(phone[".curtain bdi"]).to_have_text(next_up, timeout=60_000)
        phone.tap(words("passing.reveal"))
        expect(phone[HAND].first).to_be_visible()
        if then_reload:
            page.reload()
    expect(phone[".board[data-active]"]).to_be_visible()
    look("revealed")
    phone.autopilot()
    expect(phone[".curtain bdi"]).not_to_have_text(next_up)
    expect(phone[".curtain"]).to_be_visible()
    expect(phone[HAND]).to_have_count(0)
    assert faults == []
