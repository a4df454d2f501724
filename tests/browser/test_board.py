"""What the board tells a player. Whether it all fits the screen is for test_layout.py."""

import pytest
from playwright.sync_api import expect

from tests.browser.layout.stage import CODE, Stage
from tests.helpers import collecting, shedding, wait_until
from tests.server.harness import new_key

PEOPLE = ("Anna", "Béla", "Cili", "Dóra")


@pytest.fixture
def seated(person, server):
    """Anna's browser, and a table in her view whose moves the test makes."""

    def sit(view, talon="", **settings):
        anna = person("/web/icon.svg")
        table = Stage(anna.page)
        table.seat(PEOPLE, "Anna", **settings)
        table.deal(view, talon)
        anna.page.goto(f"{server.url}/t/{CODE}")
        expect(anna[".board"]).to_be_visible()
        return anna, table

    return sit


def test_a_lap_shows_who_did_what_and_the_result_their_order(seated):
    anna, table = seated(shedding("7c 7d|8c 9d|9c|Tc Ad"))
    table.play("7c take 9c")
    expect(anna["[data-seat='1'] .last-move"]).to_have_text("took 7")
    expect(anna["[data-seat='0'] .last-move"]).to_have_text("played 7")
    expect(anna["[data-seat='1'] .dealer"]).to_be_visible()
    expect(anna[".news"]).to_have_text("Cili is out!")
    table.play("Tc")
    expect(anna[".trick"]).to_have_accessible_name("Trick: 9 of clubs (Cili), 10 of clubs (Dóra)")
    expect(anna[".trick .face"]).to_have_count(2)
    table.play("take take Ad")
    table.concede(0)
    expect(anna[".news"]).to_have_text("You lose")
    expect(anna[".standings .who"]).to_have_text(["1. Cili", "2. Dóra", "Béla", "Anna"])
    expect(anna[".standings .score"]).to_have_text([*["0 losses"] * 3, "1 loss"])
    anna.check("lost-phone")


def test_a_premove_is_told_in_words_and_no_key_of_phase_1_replaces_it(seated):
    anna, table = seated(shedding("Tc 7s 8s|8c 7d|9c 8d|Ac 9d", turn=1))
    table.play("8c")
    anna["[data-card=Tc]"].tap()
    for key in "dkg":
        anna.page.keyboard.press(key)
    expect(anna[".prompt"]).to_contain_text("10 is queued")
    expect(anna["[data-queued]"]).to_have_attribute("data-card", "Tc")
    expect(anna["[data-marked]"]).to_have_count(0)
    anna.check("premove-phone")
    table.play("9c Ac")
    expect(anna[".latest"]).to_contain_text("was dropped")


def test_looking_through_my_stack_keeps_no_card(seated):
    anna, table = seated(collecting("7c Js Kd|9s|7h|7d"), talon="Th")
    table.play("draw")
    anna.page.keyboard.press("t")
    anna.tap("Your stack")
    cards = ["king of diamonds", "jack of spades", "7 of clubs"]
    expect(anna[".stack-cards .unseen"]).to_have_text(cards)
    anna.page.keyboard.press("Escape")
    anna["[data-seat='0']"].press("Enter")
    wait_until(lambda: anna.step and table.moves)
    assert table.moves == ["keep"]


def test_the_tracker_lists_trumps_the_cards_set_aside_and_what_was_taken(seated):
    anna, table = seated(shedding("7h 7c|8h 8c|Ah 9c|Tc Td", turn=3), tracker=True)
    table.play("Td 7h take")
    trumps, set_aside, took = (anna[".tracked"].nth(line) for line in range(3))
    expect(trumps.get_by_role("img")).to_have_accessible_name("8 of hearts, ace of hearts")
    expect(set_aside).to_contain_text("9 10 J Q K")
    expect(took).to_have_text("Took: Béla 10")
    anna.check("tracker-phone")


def test_a_small_hand_is_a_fan_unless_the_grid_is_chosen(seated):
    anna, _ = seated(shedding("7c Ad Kd|8c 8d||"))
    expect(anna[".hand"]).to_have_attribute("data-layout", "fan")
    assert anna["[data-card=Kd]"].bounding_box()["width"] >= 36
    anna.tap("This device")
    anna.page.get_by_role("dialog").locator("select:has([value=grid])").select_option("grid")
    expect(anna[".hand"]).to_have_attribute("data-layout", "grid")


def test_a_deal_among_bots_is_undone_and_marked(person, server):
    code = server.new_table(key := new_key(), start=True)
    anna = person(f"/t/{code}#seat={key}")
    anna.autopilot(until="[data-tool=undo]:not([aria-disabled])")
    expect(anna[".board[data-active]:not([data-automatic])"]).to_be_visible()
    step = anna.step
    anna.tap("Undo")
    expect(anna.page.get_by_role("log")).to_contain_text("Your move was taken back.")
    assert anna.step < step
    assert max(anna[".log li"].evaluate_all("all => [0, ...all.map(li => li.value)]")) <= anna.step
    anna.tap("Table")
    anna.tap("Concede")
    anna.page.get_by_role("dialog", name="Concede").get_by_role("button", name="Concede").click()
    expect(anna[".result .undo-mark"]).to_have_text("with undo")
