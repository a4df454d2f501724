"""Whole deals in several browsers, through everything that goes wrong in an evening."""

import time

import pytest
from playwright.sync_api import expect

from nlk.record import parse_record
from tests.browser.person import DESKTOP
from tests.cli.test_commands import nlk
from tests.helpers import wait_until

IN_PHASE_2 = ".hand:not([hidden])"


def test_against_bots_the_first_card_is_one_tap_away(person):
    anna = person(reduced_motion="no-preference")
    anna.check("home-phone")
    anna.tap("Play against bots")
    expect(anna[".seat .card[data-suit]"]).not_to_have_count(0)
    expect(anna.page).to_have_title("● Your turn. · NLK")
    anna.check("collecting-phone")


def test_four_seats_over_plain_http_through_a_reload_and_a_restart(person, server, tmp_path):
    anna = person(f"http://nlk.lan:{server.port}/")
    assert anna.page.evaluate("[isSecureContext, navigator.clipboard]") == [False, None]
    anna["input[autocomplete=nickname]"].fill("Anna")
    anna.tap("Play with friends")
    anna.set_up(Pace="instant")
    anna.tap("Copy")
    anna.sees("Copied.")
    bela = person(anna.page.get_by_label("Link to this table").input_value(), screen=DESKTOP)
    bela.check("guest-desktop")
    bela.sit("<b>Béla</b>")
    anna.sees("<b>Béla</b>")
    anna.page.evaluate("scrollTo(0, 0)")
    anna.check("lobby-phone")
    anna.tap("Deal the cards")
    bela.autopilot()
    anna.autopilot(until=IN_PHASE_2)
    anna.check("shedding-phone")

    hand, step = anna[".hand button:visible"].count(), anna.step
    anna.page.reload()
    expect(anna[".hand button:visible"]).to_have_count(hand)
    server.kill()
    anna.sees("Reconnecting…")
    anna.autopilot()  # Its move waits for the server.
    server.start()
    wait_until(lambda: anna.step > step)
    anna.finish()
    bela.finish()
    assert anna[".standings"].inner_text() == bela[".standings"].inner_text()
    last_cards = anna[".trick .card[data-suit]"].count()
    assert last_cards or "Drawn" in anna[".prompt"].inner_text()
    anna.check("result-phone")

    anna.page.reload()
    link = anna.page.get_by_role("link", name="Review").evaluate("link => link.href")
    anna.tap("Next deal")
    expect(bela.button("Next deal")).to_be_hidden()

    stranger = person(link, screen=DESKTOP, color_scheme="dark")
    stranger.tap("To the end")
    stranger.page.keyboard.press("ArrowLeft")
    stranger.page.get_by_role("slider", name="Move").fill(str(step + 3))
    stranger.check("replay-desktop-dark")
    with stranger.page.expect_download() as download:
        stranger.tap("Download as text")
    download.value.save_as(tmp_path / "deal.nlk")
    assert parse_record((tmp_path / "deal.nlk").read_bytes()).names[:2] == ("Anna", "<b>Béla</b>")
    assert "Fair deal" in nlk("replay", "--check", tmp_path / "deal.nlk").output


@pytest.mark.long
def test_nine_seats_through_a_lost_connection_and_a_bots_cover(person):
    anna = person(screen=DESKTOP)
    anna.check("home-desktop")
    anna["input[autocomplete=nickname]"].fill("Anna")
    anna.tap("Play with friends")
    anna.set_up(Seats=9, Pace="instant", Bots="beginner")
    anna.set_up(**{"Hands in phase 2": "open"})
    bela, csilla = person(anna.page.url), person(anna.page.url, color_scheme="dark")
    bela.sit("Béla")
    csilla.sit("Csilla the Longnamed")
    anna.tap("Deal the cards")
    bela.autopilot()
    csilla.autopilot()
    anna.autopilot(until=".collect:not([hidden])")
    csilla.check("collecting-nine-phone-dark")
    anna.check("collecting-nine-desktop")

    bela.hands_off()
    bela.page.evaluate("dispatchEvent(new Event('pagehide'))")  # As a locked phone drops its line.
    expect(anna["[data-seat='1']"]).to_have_attribute("data-status", "away")
    anna.autopilot(until="[data-seat='1'][data-status=covered]")
    bela.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    bela.sees("A bot is playing your hand.")
    bela.check("covered-phone")
    bela.tap("Take my seat back")
    expect(anna["[data-seat='1'][data-status]"]).to_have_count(0)
    bela.autopilot()
    anna.autopilot(until=IN_PHASE_2)
    anna.check("shedding-nine-desktop")
    bela.check("shedding-nine-phone")
    elements = bela["*"].count()

    anna.autopilot()
    for player in (anna, bela, csilla):
        player.finish()
    time.sleep(0.5)
    assert bela["*"].count() < elements + 2500  # The log is bounded, and nothing else grows.
    anna.tap("Table")
    anna.check("table-dialog-desktop")
