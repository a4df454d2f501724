"""The adviser on the real rules. tests/client has its queue, and faults/ its network."""

import json
import re

from playwright.sync_api import expect

from nlk import read_record
from nlk.record import position_to_json
from nlk.rules import Refusal
from nlk.web import WEB
from tests.browser.test_coach import make, wait_for_engine
from tests.helpers import fresh_deal, played_out


def at(page, step):
    expect(page.locator(".board:not([aria-busy])")).to_have_attribute("data-step", str(step))


def place(anna, *cards):
    for card in cards:
        anna[f".editor [data-card='{card}']"].press("Enter")


def test_every_refusal_of_a_move_counts_as_a_ruling_and_nothing_else_does():
    listed = re.findall(r'^  "(\w+)",$', (WEB / "coach/rulings.js").read_text("utf-8"), re.M)
    assert listed == list(Refusal)


def test_a_new_deal_is_followed_through_a_reload(person, server, tmp_path):
    wait_for_engine(server)
    anna = person("/adviser", locale="hu")
    place(anna, "7h", "8s", "9c")
    anna.tap("Indítás")
    anna.sees("Még hiányzik: 4. játékos.")
    expect(anna.button("Indítás")).to_be_in_viewport(ratio=1)
    anna.page.reload()
    place(anna, "Qd")
    anna.page.evaluate("scrollTo(0, 0)")
    expect(anna.button("Indítás")).to_be_in_viewport(ratio=1)
    anna.check("adviser-setup-hu")
    anna.button("Indítás").dblclick()
    anna[".panel [data-card=As]"].tap()  # It fits nowhere, so it is kept.
    at(anna.page, 2)
    spoken = anna.page.get_by_role("log")
    expect(spoken.locator("p").last).to_contain_text("2. játékos:")
    anna["[data-seat='2']"].tap()
    anna.sees("Nem szabad. 8♠ nem illik erre: 9♣.")
    anna.page.reload()
    anna.tap("Tanács")
    anna.sees("A vereség esélye")
    anna.check("adviser-hu")
    anna.tap("Vissza")
    at(anna.page, 0)
    expect(spoken.locator("p")).to_have_text([re.compile("^1. játékos:")])
    anna.button("Előre").press("Enter")
    with anna.page.expect_download() as download:
        anna.tap("Letöltés szövegként")
    assert len(read_record(download.value.path()).match.deals[0].view.steps) == 2


def test_phase_two_starts_only_when_all_is_said_and_no_network_is_no_ruling(person):
    anna = person("/adviser")
    anna.set_up(**{"Start from": 2})
    for pile, cards in ((0, ("7c", "Ad")), (1, ("8c", "9s")), (4, ("7d",))):
        anna[".piles button"].nth(pile).tap()
        place(anna, *cards)
    for complaint, field, answer in (
        ("Choose the trump.", "Trump", "s"),
        ("Choose who is on the move.", "On the move", 2),
        ("Choose how many were in the game", "Players in the game", 4),
        ("The player on the move has no cards", "On the move", 0),
    ):
        anna.button("Start").press("Enter")
        anna.sees(complaint)
        menu = anna.page.get_by_role("combobox", name=field)
        assert menu.bounding_box()["y"] < anna.button("Start").bounding_box()["y"]
        menu.select_option(str(answer))
    place(anna, "7d")  # With the trick gone, a size of 4 would be impossible.
    anna.button("Start").press("Enter")
    at(anna.page, 0)

    anna.context.set_offline(True)
    make(anna, "7c")
    make(anna, "take")  # The board has yet to learn that there is a card to take.
    anna.sees("No connection")
    anna.sees("Entering: Play 7")
    anna.context.set_offline(False)
    at(anna.page, 2)
    anna.sees("Seat 2 takes 7")
    expect(anna.page.get_by_text("No connection")).to_be_hidden()


def test_the_first_draw_and_a_name_are_corrected_deep_in_a_deal(person, tmp_path):
    deal = played_out(fresh_deal(), stop=90)
    start, moves = position_to_json(deal.view.start), [str(step.move) for step in deal.view.steps]
    # The first card that was drawn has been mixed up with another of its rank.
    first = moves[0].removeprefix("draw:")
    later = next(n for n, move in enumerate(moves) if n and move.startswith(f"draw:{first[0]}"))
    entered = moves[: later + 2]
    entered[0], entered[later] = entered[later], entered[0]
    assert len(entered) > 2
    saved = {"draft": {"piles": start["stacks"], "turn": start["turn"]}, "moves": entered}
    anna = person("/adviser", script=f"localStorage['nlk.1.adviser'] ??= '{json.dumps(saved)}'")
    anna.button("Correct").press("Enter")
    anna[".corrections summary"].last.press("Enter")
    anna.button("Change it").press("Enter")
    anna[f".panel [data-card='{first}']"].press("Enter")
    anna.sees(f"Move {later + 1}, Draw")
    anna.sees("is not in the talon")
    anna.page.reload()
    anna.sees("no longer holds")
    anna[f".panel [data-card='{moves[later][-2:]}']"].press("Enter")
    anna.sees("Corrected.")

    read = "JSON.parse(localStorage['nlk.1.adviser'])"
    assert anna.page.evaluate(read)["moves"] == moves[: later + 2]
    text = json.dumps(saved | {"moves": moves})
    anna.page.evaluate("text => localStorage['nlk.1.adviser'] = text", text)
    anna.page.reload()
    anna.button("Correct").press("Enter")
    expect(anna[".corrections summary"]).to_have_count(len(moves))
    anna.button("Names, first cards and rules").press("Enter")
    anna.page.get_by_label("Names in turn order").fill("Anna, Béla")
    anna.button("Save").press("Enter")
    with anna.page.expect_download() as download:
        anna.tap("Download as text")
    record = read_record(download.value.path())
    assert record.names[:2] == ("Anna", "Béla")
    assert record.match.deals[0].view.steps == deal.view.steps


def test_the_second_half_of_a_double_tap_enters_no_card(person):
    anna = person("/adviser")
    place(anna, "7s", "9h", "Jc", "Kd")
    anna.double_tap(anna.button("Start"))
    at(anna.page, 0)
    expect(anna[".prompt"]).to_contain_text("Seat 1:")  # A short name stays whole.
    anna[".panel [data-card=Jh]"].press("Enter")  # It fits nowhere, so it is kept.
    at(anna.page, 2)
    anna.button("Correct").press("Enter")
    anna[".corrections summary"].last.press("Enter")
    anna.double_tap(anna[".corrections details[open] button"].last)  # Remove
    at(anna.page, 0)
    files = []
    anna.page.on("download", lambda file: files.append(file))
    with anna.page.expect_download():
        anna.double_tap(anna.button("Download as text"))
    assert len(files) == 1
