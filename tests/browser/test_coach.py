"""Hints and reviews, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from nlk import Deal, Match, NlkError, Record, read_record, write_record
from nlk.languages import Words
from nlk.review.puzzles import bundled_puzzles
from tests.browser.person import DESKTOP
from tests.cli.test_commands import nlk
from tests.helpers import after, fresh_deal, played_out, shedding, wait_until


@pytest.fixture(scope="module", autouse=True)
def _engine_ready(server):
    wait_for_engine(server)


def wait_for_engine(server):
    study = {"position": next(iter(bundled_puzzles().values()))["position"], "advise": True}
    wait_until(lambda: server.http("/api/study", study)[0] == 200, seconds=240, every=0.5)


def make(anna, move):
    """By keyboard, so that no press is taken for a double tap."""
    selector = (
        f"[data-card='{move}']"
        if len(move) == 2
        else f"[data-move='{re.sub('draw.*', 'draw', move)}']"
    )
    anna[f".board[data-active] {selector}"].press("Enter")


def test_an_ending_is_set_up_reviewed_and_played_on_with_a_warning(person):
    anna = person("/adviser")
    anna.page.get_by_role("combobox", name="Start from").select_option("2")
    for pile, cards in ((0, ("7c", "Ad")), (1, ("8c",))):
        anna[".piles button"].nth(pile).tap()
        for card in cards:
            anna[f"[data-card='{card}']"].tap()
    anna.set_up(**{"Trump": "h", "On the move": 0})
    anna.tap("Start")
    make(anna, "7c")
    anna.sees("Beat")
    make(anna, "8c")
    expect(anna[".panel .primary"]).to_have_text("Review")
    anna.tap("Review")
    expect(anna[".verdict"]).to_contain_text("escapes by force", timeout=90_000)
    anna.tap("This device")
    anna.page.get_by_label("Warn before").check()
    anna.tap("Close")
    anna.tap("Play on from here")
    expect(anna.button("Hint")).to_be_visible()
    make(anna, "7c")
    anna.sees("adds 100 points")
    anna.tap("Cancel")
    anna.tap("Hint")
    expect(anna["[data-card=Ad]"]).to_have_attribute("data-marked", "")
    anna.check("hint")


def test_an_uploaded_record_is_reviewed(person, tmp_path):
    write_record(
        Record.of(played_out(fresh_deal(5)), ("Anna", "Béla", "さくら", "Dóra", "Emil")),
        tmp_path / "deal.json",
    )
    anna = person()
    anna["input[type=file]"].set_input_files(tmp_path / "deal.json")
    expect(anna[".entry"].first).to_be_visible(timeout=120_000)
    anna[".entry"].first.click()
    assert anna.step > 0
    anna.page.evaluate("scrollTo(0, 0)")
    anna.check("review-phone")
    anna[".entry"].first.evaluate("entry => entry.scrollIntoView({block: 'center'})")
    anna.check("review-moments-phone")
    wide = person(anna.page.url, screen=DESKTOP)
    wide[".entry"].first.click()
    wide.check("review-desktop")


def test_an_upload_names_a_fault_and_asks_which_deal_of_a_match(person, tmp_path):
    match = Match(4)
    for loser in (1, 2):
        match = match.add(match.next_deal().concede(loser))
    write_record(Record(("Anna", "Béla", "Cili", "Dóra"), match), tmp_path / "match.nlk")
    (tmp_path / "bad.nlk").write_text("NLK record 1\nSeet 0: Anna\n")
    anna = person()
    anna["input[type=file]"].set_input_files(tmp_path / "bad.nlk")
    anna.sees("Line 2. The tag")
    anna.tap("Close")
    bela = person(locale="hu")
    bela["input[type=file]"].set_input_files(tmp_path / "bad.nlk")
    with pytest.raises(NlkError) as refused:
        read_record(tmp_path / "bad.nlk")
    bela.sees(Words("hu").explain(refused.value))
    bela.check("upload-refused-hu")
    anna["input[type=file]"].set_input_files(tmp_path / "match.nlk")
    expect(anna.button("Deal 2")).to_be_visible()
    anna.check("upload-match")
    anna.tap("Deal 2")
    anna.sees("Cili concedes")


def test_a_saved_review_needs_no_server_and_keeps_names_as_text(person, tmp_path):
    deal = after(Deal.from_position(shedding("7c Ad|8c||").position), "7c 8c")
    write_record(Record.of(deal, ("</script><h1>Anna", "B", "C", "D")), tmp_path / "deal.nlk")
    page = tmp_path / "review.html"
    page.write_text(nlk("review", tmp_path / "deal.nlk", "--format", "html").stdout, "utf-8")
    anna = person(page.as_uri(), locale="ja", offline=True)
    anna.sees("</script><h1>Anna")
    anna.sees("大悪手")
    anna.page.keyboard.press("End")
    assert anna.step == 2
    anna.check("review-saved-ja")

    made = nlk("review", tmp_path / "deal.nlk", "--format", "html", "--language", "hu")
    page.write_text(made.stdout, "utf-8")
    anna.page.reload()
    anna.sees("Nagyon rossz")
