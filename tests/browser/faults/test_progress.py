"""The progress page, the exercises and the lessons, through faults and with a second tab."""

from tests.browser.faults.sweep import extents, sweep
from tests.browser.faults.walk import Step, Walk, key, nothing, press
from tests.browser.past import JUDGED, control_for, deals_of, keep, keep_exercises, tries

FIRST, SECOND = JUDGED["judgement"]["exercises"]
POSED = [f"[data-exercise='deal0:{number}'] .board[data-active]" for number in (0, 1)]
DONE = "text=Done for today"


def answer_late(page):
    """A tab that was left on an exercise may still take an answer, which must not count again."""
    page.evaluate("move => document.querySelector(move)?.click()", control_for(FIRST["played"]))


def has_one_try_each(page):
    assert [[right for _, right in one] for one in tries(page)] == [[True], [False]]


PRACTICE = Walk(
    "/practice",
    [
        Step("open", nothing, POSED[0]),
        Step("solve", key(control_for(FIRST["right"][0])), "text=Right!", resumes=POSED[1]),
        Step("go on", press("Next"), POSED[1]),
        Step("fail", key(control_for(SECOND["played"])), "[data-right=false]", resumes=DONE),
        Step("end", press("Next"), DONE),
    ],
    prepare=keep_exercises,
    never=["Nothing to practise yet"],
    meddle=answer_late,
    check=has_one_try_each,
    asks_server=False,
)

PROGRESS = Walk(
    "/progress",
    [
        Step("open", nothing, "text=You play like Beginner"),
        Step("a mistake's lesson", key("a:has-text('Spent a trump')"), "caption:has-text('loses')"),
        Step("next lesson", key("text=Next lesson"), "text=When not to give"),
    ],
    prepare=lambda page: keep(page, deals_of("beginner", 60)),
    never=["See your skill apart from your luck", "Too early"],
    asks_server=False,
)


@extents
def test_practice(browser, server, whole):
    sweep(browser, server, PRACTICE, whole)


@extents
def test_progress_and_lessons(browser, server, whole):
    sweep(browser, server, PROGRESS, whole)
