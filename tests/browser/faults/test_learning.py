"""The tutorial and a puzzle reach their ends, whatever happens to their requests."""

import json

from nlk import View
from nlk.record import position_from_json
from nlk.review import advise
from nlk.review.puzzles import bundled_puzzles
from tests.browser.faults.sweep import extents, sweep
from tests.browser.faults.walk import Step, Walk, key, nothing, press
from tests.browser.test_coach import wait_for_engine


def says(text):
    return f".teacher:has-text('{text}')"


def move(name):
    kind = "card" if len(name) == 2 else "move"
    return key(f".board[data-active] [data-{kind}='{name}']")


def remembered(page, name):
    return json.loads(page.evaluate(f"localStorage['nlk.1.{name}']"))


def is_at_a_table(page):
    return "/t/" in page.url and page.locator(".board").is_visible()


def has_one_table(page):
    assert len(remembered(page, "tables")) == 1


EMPTIED, LAST = says("You cannot beat the ace. Take it"), says("Only you and Róka are left")
TUTORIAL = Walk(
    "/learn",
    [
        Step("open", nothing, LAST),
        Step("back", press("Back"), EMPTIED),
        Step("take", move("take"), says("the trick is over too"), resumes=EMPTIED),
        Step("skip", press("Skip"), LAST, hasty=True),
        Step("guided deal", press("Skip"), is_at_a_table, again=True, twice=True),
    ],
    stored={"lesson": 7},
    check=has_one_table,
)


def solution_of(puzzle):
    """The player's own moves, each with the number of moves before it."""
    view, own = View.at(position_from_json(puzzle["position"])), []
    while not view.result:
        best = advise(view)["move"]
        if view.turn == puzzle["position"]["turn"]:
            own.append((len(view.steps), best))
        view = view.play(best)
    return own


def puzzle_walk():
    def cards_in(puzzle):
        return sum(map(len, puzzle["position"]["hands"]))

    puzzle = min(bundled_puzzles().values(), key=cards_in)
    turns = solution_of(puzzle)
    sights = [f".board[data-active][data-step='{step}']" for step, _ in turns]
    steps = [Step("open", nothing, sights[0])]
    for (_, best), sight in zip(turns[:-1], sights[1:], strict=True):
        steps.append(Step(best, move(best), sight))
    steps.append(Step("last move", move(turns[-1][1]), says("Solved!"), says("You have solved")))

    def is_solved_once(page):
        assert remembered(page, "solved") == [puzzle["id"]]

    path = f"/puzzles/{puzzle['id']}"
    return Walk(path, steps, never=["That move loses"], check=is_solved_once)


@extents
def test_tutorial(browser, server, whole):
    sweep(browser, server, TUTORIAL, whole)


@extents
def test_puzzle(browser, server, whole):
    wait_for_engine(server)
    sweep(browser, server, puzzle_walk(), whole)
