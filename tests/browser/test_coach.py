"""The tutorial, puzzles, the adviser, hints and reviews, on a phone."""

import json
import re

import pytest
from playwright.sync_api import expect

from nlk import Deal, Match, NlkError, Record, View, read_record, write_record
from nlk.languages import Words
from nlk.record import position_from_json
from nlk.review import advise
from nlk.review.puzzles import bundled_puzzles
from nlk.web import WEB
from tests.browser.person import DESKTOP
from tests.cli.test_commands import nlk
from tests.helpers import after, fresh_deal, played_out, shedding, wait_until


@pytest.fixture(scope="module", autouse=True)
def _engine_ready(server):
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


def test_the_tutorial_is_offered_and_leads_to_a_guided_deal(person):
    anna = person()
    anna.sees("New to NLK?")
    anna.page.get_by_role("link", name="Learn to play").first.click()
    lessons = json.loads((WEB / "coach/lessons.json").read_bytes())
    said = []
    for number, lesson in enumerate(lessons, 1):
        anna.sees(f"{number} / {len(lessons)}")
        while not anna[".panel .primary"].is_visible():
            expect(anna[".board[data-active], .panel .primary:visible"]).to_be_visible()
            if (step := anna.step) == len(lesson["moves"]):
                break
            if (lesson["name"], step) == ("beat", 1):
                make(anna, "7c")
                anna.sees("7♣ does not beat 9♣.")
                make(anna, "8h")
                anna.sees("That is allowed too")
            if (lesson["name"], step) in (("give", 0), ("beat", 5)):
                anna.check(f"lesson-{lesson['name']}")
            make(anna, lesson["moves"][step])
            expect(anna[".board"]).not_to_have_attribute("data-step", str(step))
        said += anna.page.get_by_role("log").locator("p").all_text_contents()
        anna[".panel .primary"].press("Enter")
    assert "You play king of diamonds. The trick is set aside." in said
    assert any(line.endswith("You are out.") for line in said)
    assert not [line for line in said if re.search(r"You (is|\w+s)\b|You’s", line)]
    expect(anna.page).to_have_url(re.compile(r"\?guide"))
    anna.tap("Table")
    anna.set_up(Pace="instant")
    anna.tap("Close")
    anna.sees("Chance to lose")
    anna.check("guided-deal")


def test_a_puzzle_is_refuted_then_solved_and_remembered(person):
    puzzle = next(puzzle for puzzle in bundled_puzzles().values() if puzzle["level"] == 2)
    view = View.at(position_from_json(puzzle["position"]))
    anna = person(f"/puzzles/{puzzle['id']}")
    anna.sees("Find the move")
    anna.check("puzzle")
    make(anna, next(move for move in map(str, view.legal_moves()) if move != puzzle["solution"]))
    anna.button("Take it back").press("Enter")
    while not view.result:
        move = advise(view)["move"]
        if view.turn == puzzle["position"]["turn"]:
            expect(anna[".board[data-active]"]).to_have_attribute("data-step", str(len(view.steps)))
            make(anna, move)
        view = view.play(move)
    anna.sees("Solved!")
    expect(anna.page.get_by_role("log")).to_contain_text("You are out.")
    anna.page.goto(anna.page.url.rpartition("/")[0])
    anna.sees("Puzzle of the day")
    anna.sees("Medium: 1 /")


def test_the_adviser_follows_a_new_deal_through_a_reload(person, tmp_path):
    anna = person("/adviser", locale="hu")
    for card in ("7h", "8s", "9c", "Qd"):
        anna[f"[data-card='{card}']"].tap()
    anna.check("adviser-setup-hu")
    anna.tap("Indítás")
    anna[".panel [data-card=As]"].tap()  # It fits nowhere, so it is kept.
    expect(anna[".board"]).to_have_attribute("data-step", "2")
    anna["[data-seat='2']"].tap()
    anna.sees("Nem szabad. 8♠ nem illik erre: 9♣.")
    anna.page.reload()
    anna.tap("Tanács")
    anna.sees("A vereség esélye")
    anna.check("adviser-hu")
    with anna.page.expect_download() as download:
        anna.tap("Letöltés szövegként")
    assert len(read_record(download.value.path()).match.deals[0].view.steps) == 2
    anna.tap("Vissza")
    expect(anna[".board"]).to_have_attribute("data-step", "0")


def test_an_ending_is_set_up_reviewed_and_played_on_with_a_warning(person):
    anna = person("/adviser")
    anna.page.get_by_role("combobox", name="Start from").select_option("2")
    anna.tap("Start")
    anna.sees("Nobody holds cards.")
    for pile, cards in ((0, ("7c", "Ad")), (1, ("8c",))):
        anna[".piles button"].nth(pile).tap()
        for card in cards:
            anna[f"[data-card='{card}']"].tap()
    anna.tap("Start")
    make(anna, "7c")
    anna.sees("Beat")
    make(anna, "8c")
    anna.sees("The deal is over.")
    anna.tap("Review")
    expect(anna.page.get_by_text("escapes by force")).to_be_visible(timeout=90_000)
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
