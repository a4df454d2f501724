"""A review's first screen, and looking round the deal from it: on a server and in a saved file."""

import re

import pytest
from playwright.sync_api import expect

from nlk import Deal, Match, Record, write_record
from tests.browser.person import PHONE
from tests.browser.reviewed import NAMES, RECORD, reviewed
from tests.cli.test_commands import nlk
from tests.helpers import after, collecting

SIDEWAYS = {"width": 640, "height": 360}


@pytest.fixture(params=["server", "saved"])
def address(request, server, tmp_path):
    if request.param == "server":
        return reviewed(server)
    write_record(RECORD, tmp_path / "deal.nlk")
    page = tmp_path / "review.html"
    page.write_text(nlk("review", tmp_path / "deal.nlk", "--format", "html").stdout, "utf-8")
    return page.as_uri()


def press(anna, selector):
    """By keyboard, so that no press is taken for half of a double tap."""
    anna[selector].press("Enter")


def test_it_opens_with_the_verdict_and_the_move_can_be_explored(person, address):
    anna = person(address)
    expect(anna[".headline"]).to_contain_text("Anna lost by play")
    expect(anna[".verdict"]).to_contain_text(re.compile("Very bad.*by force.*every card"))
    for size in (SIDEWAYS, PHONE["viewport"]):
        anna.page.set_viewport_size(size)
        for part in (".headline", ".verdict", ".felt", "[data-card=Ad][data-marked]", ".stepper"):
            expect(anna[part]).to_be_in_viewport(ratio=0.99)
    assert anna.step == 2
    expect(anna[".headline"]).to_contain_text("Mistakes cost 100 points. Luck was even.")
    expect(anna[".verdict"]).to_contain_text(re.compile(r"^Key move 3\. Anna.* 0%, not 100%"))
    expect(anna[".counter"]).to_have_text("3 / 4")

    anna.tap("All moves")
    expect(anna["[data-option]"]).to_have_text([re.compile(" 0%$"), re.compile("100% .played.$")])
    anna.tap("Why")
    press(anna, "[data-card=Ad]")
    expect(anna[".verdict"]).to_contain_text("Chance to lose 0%.")
    anna.tap("Back to the deal")

    anna.tap("Lines")
    line = anna["[data-line=better] .chip"]
    expect(line).to_contain_text(["Anna", "Béla takes", "Anna"])
    line.first.press("Enter")
    anna.sees("Not the deal: the engine’s line")
    anna.button("One move on").dblclick()
    expect(line.last).to_have_attribute("aria-current", "step")
    expect(anna[".latest"]).to_contain_text("Left in hand")
    anna.check("review-line")


def test_play_on_keeps_the_names_makes_one_table_and_back_returns_to_the_move(person, server):
    anna, tables = person(reviewed(server)), []
    anna.page.on("request", lambda asked: asked.url.endswith("/api/tables") and tables.append(1))
    expect(anna[".verdict"]).to_contain_text("Very bad")
    expect(anna.button("Share")).to_be_in_viewport()
    anna.tap("To the end")
    expect(anna.button("Play on from here")).to_be_disabled()
    anna.page.keyboard.press("Home")
    anna.page.keyboard.press("ArrowRight")
    anna.button("Play on from here").dblclick()
    expect(anna.button("Hint")).to_be_visible()
    for seat in (1, 2, 3):
        expect(anna[f"[data-seat='{seat}']"]).to_contain_text(NAMES[seat])
    anna.page.go_back()
    expect(anna[".headline"]).to_contain_text("Anna lost")
    assert (anna.step, tables) == (1, [1])
    anna.tap("Share")
    link = anna.page.get_by_role("textbox", name="Link to this review")
    expect(link).to_have_value(anna.page.url)


def test_a_table_that_was_left_before_it_showed_is_offered_on_the_front_page(person, server):
    anna = person(reviewed(server) + "?move=1")
    anna.page.route(re.compile(r"/t/\w+$"), lambda route: route.fulfill(content_type="text/html"))
    anna.tap("Play on from here")
    anna.page.wait_for_url(re.compile("/t/"))
    anna.page.goto(server.url)
    expect(anna.page.get_by_role("link", name="Go on with your deal")).to_contain_text("bots")


def test_a_draws_luck_shows_beside_the_choice_that_follows(person, server):
    deal = after(Deal.from_position(collecting("7h|Ks|9c|9d").position), "draw:As give:1")
    anna = person(reviewed(server, Record.of(deal, NAMES)) + "?move=1")
    expect(anna[".verdict"]).to_contain_text(re.compile(r"2\. Anna.*luck of this draw for Anna"))


def test_a_slow_upload_and_a_slow_replay_say_so_and_a_long_match_has_a_list(person, tmp_path):
    match = Match(4)
    for number in range(1, 21):
        match = match.add(match.next_deal().concede(2 if number == 17 else 0))
    write_record(Record(NAMES, match), tmp_path / "match.nlk")
    anna, held = person(), []
    anna.page.route(re.compile(r"/api/deals(\?|/[^/]+$)"), lambda route: held.append(route))

    def release_after(words):
        anna.sees(words)
        while not held:
            anna.page.wait_for_timeout(20)
        held.pop().continue_()

    anna["input[type=file]"].last.set_input_files(tmp_path / "match.nlk")
    release_after("Reading the record…")
    anna.page.get_by_role("combobox", name="Which deal?").select_option("17")
    anna.button("Review this deal").press("Enter")
    release_after("Reading the record…")
    release_after("Opening the deal…")
    anna.sees("さくら concedes")
