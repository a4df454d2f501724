"""The progress page, the exercises and the lessons."""

from tests.browser.layout.scenes import scene
from tests.browser.past import JUDGED, control_for, deals_of, keep, keep_exercises, own_deal


@scene
def progress(visitor):
    keep(visitor.page, [])
    visitor.open("/progress")
    visitor.reads("progress.empty")
    visitor.look("progress-empty")
    keep(visitor.page, deals_of("beginner", 1))
    visitor.reads("progress.cost.early")
    visitor.look("progress-first-deal")
    deals = [*deals_of("beginner", 60), *deals_of("casual", 200, first=60)]
    keep(visitor.page, [*deals, own_deal(300, hints=True), own_deal(301, company=None)])
    visitor.finds(".trend")
    visitor.look("progress")
    keep(visitor.page, [])


@scene
def exercises(visitor):
    keep_exercises(visitor.page)
    visitor.open("/practice", until=".board[data-active]")
    visitor.look("exercise", texts=["exercises.task"])
    for number, exercise in enumerate(JUDGED["judgement"]["exercises"]):
        visitor.finds(f"[data-exercise='deal0:{number}']")
        visitor.tap(control_for(exercise["played"]))
        visitor.reads("exercises.wrong")
        if number == 0:
            visitor.look("exercise-answered", buttons=["exercises.next"])
        visitor.press("exercises.next")
    visitor.reads("exercises.done")
    visitor.look("exercises-done")
    keep(visitor.page, [])


@scene
def lessons(visitor):
    visitor.open("/lessons")
    visitor.look("lessons")
    visitor.open("/lessons/cards")
    visitor.look("lesson-with-a-table")
