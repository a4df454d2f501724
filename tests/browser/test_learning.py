"""The tutorial and the puzzles, on a phone."""

import json
import re
from datetime import UTC, date, datetime

import pytest
from playwright.sync_api import expect

from nlk import View
from nlk.record import position_from_json
from nlk.review import advise
from nlk.review.puzzles import bundled_puzzles, puzzle_of
from nlk.web import WEB
from tests.browser.test_coach import make, wait_for_engine
from tests.helpers import wait_until


@pytest.fixture(scope="module", autouse=True)
def _engine_ready(server):
    wait_for_engine(server)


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
    anna[".logo"].click()
    anna["main a[href*='/t/']"].first.click()
    expect(anna.page).to_have_url(re.compile(r"/t/\w+$"))
    anna.sees("Chance to lose")


def test_a_puzzle_is_refuted_then_solved_and_remembered(person):
    puzzle = next(puzzle for puzzle in bundled_puzzles().values() if puzzle["level"] == 2)
    view = View.at(position_from_json(puzzle["position"]))
    anna = person(f"/puzzles/{puzzle['id']}")
    anna.sees("Find the move")
    expect(anna[".seat[data-out]"].first).to_have_accessible_name(re.compile(r"^Seat \d, out$"))
    anna.check("puzzle")
    make(anna, next(move for move in map(str, view.legal_moves()) if move != puzzle["solution"]))
    expect(anna.button("Take it back")).to_be_visible()
    expect(anna.button("Show me")).to_be_hidden()
    anna.button("Take it back").press("Enter")
    while not view.result:
        move = advise(view)["move"]
        if view.turn == puzzle["position"]["turn"]:
            expect(anna[".board[data-active]"]).to_have_attribute("data-step", str(len(view.steps)))
            make(anna, move)
        view = view.play(move)
    anna.sees("Solved!")
    expect(anna.page.get_by_role("log")).to_contain_text("You are out.")
    anna.page.reload()
    anna.sees("You have solved this puzzle")
    expect(anna.button("Show me")).to_be_hidden()
    anna.tap("Play it again")
    anna.tap("Show me")
    expect(anna[".board [data-marked]"]).to_have_count(1)
    expect(anna.button("Show me")).to_be_hidden()
    anna.page.goto(anna.page.url.rpartition("/")[0])
    anna.sees("Puzzle of the day")
    anna.sees("Medium: 1 /")


def test_the_tutorial_goes_back_skips_and_restarts_and_its_text_keeps_up(person):
    anna = person("/learn", script="localStorage['nlk.1.lesson'] ??= '2'")
    anna.button("Skip").press("Enter")
    anna.sees("Play your jack of clubs")
    held = []
    anna.page.route("**/api/study", lambda route: held.append(route))
    make(anna, "Jc")
    expect(anna[".teacher"]).not_to_contain_text("jack")
    wait_until(lambda: anna[".board"].count() and held)
    held.pop().continue_()
    wait_until(lambda: anna[".board"].count() and held)
    expect(anna[".teacher"]).to_contain_text("Watch the others")

    anna.button("Back").press("Enter")  # While the lesson waits for the others' moves.
    anna.sees("3 / 8")
    held[0].continue_()
    anna.page.unroute_all()
    make(anna, "draw")
    anna.sees("Hearts are trump, and your stack")
    anna.button("Restart").press("Enter")
    anna.sees("One card is left in the talon")
    assert anna.step == 0


def test_the_days_puzzle_goes_by_the_players_own_date(person, server):
    anna = person(timezone_id="Asia/Tokyo")
    anna.page.clock.set_fixed_time(datetime(2026, 3, 1, 16, tzinfo=UTC))
    anna.page.goto(f"{server.url}/puzzles")
    link = anna.page.get_by_role("textbox", name="Link to this puzzle")
    expect(link).to_have_value(f"{server.url}/puzzles/{puzzle_of(date(2026, 3, 2))['id']}")
