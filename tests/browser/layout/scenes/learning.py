"""The tutorial, the adviser and the puzzles."""

import json

from nlk.review.puzzles import bundled_puzzles
from nlk.web import WEB
from tests.browser.layout.positions import FOUR
from tests.browser.layout.scenes import scene
from tests.browser.layout.visitor import ENGINE_SECONDS
from tests.helpers import wait_until

SETTLED = ".board[data-active]:not([aria-busy])"


def wait_for_engine(visitor):
    study = {"position": next(iter(bundled_puzzles().values()))["position"], "advise": True}
    wait_until(lambda: visitor.server.http("/api/study", study)[0] == 200, ENGINE_SECONDS, 0.5)


@scene
def tutorial(visitor):
    lessons = json.loads((WEB / "coach/lessons.json").read_bytes())
    visitor.open("/learn", until=".board[data-active]")
    for step, move in enumerate(lessons[0]["moves"]):
        visitor.finds(f".board[data-active][data-step='{step}']")
        if step == 0:
            visitor.look("lesson")
        visitor.tap(f".board [data-move='{'draw' if move.startswith('draw') else move}']")
    visitor.reads("learn.next")
    visitor.look("lesson-done", buttons=["learn.next"])
    trump = next(index for index, lesson in enumerate(lessons) if lesson["name"] == "trump")
    visitor.remember(lesson=trump)
    visitor.open("/learn", until=".board[data-active]")
    visitor.tap(".board [data-move=draw]")
    visitor.reads("lesson.trump.1")
    visitor.look("lesson-with-a-hand", buttons=["learn.back", "learn.restart", "learn.skip"])
    visitor.remember(lesson=len(lessons) - 1)
    visitor.open("/learn", until=".board[data-active]")
    visitor.tap(".board [data-card=Ad]")
    visitor.reads("lesson.out.2")
    visitor.tap(".board [data-card='7c']")
    visitor.reads("learn.deal")
    visitor.look("last-lesson-done", buttons=["learn.deal", "learn.start_over"])


@scene
def adviser(visitor):
    visitor.open("/adviser")
    visitor.page.get_by_role("combobox", name=visitor.label("setting.seats")).select_option("9")
    visitor.page.get_by_label(visitor.label("adviser.names")).fill(", ".join(FOUR))
    for card in ("Th", "9s", "9c", "9d", "2c", "4c", "6c", "Qc", "Ac"):
        visitor.tap(f"[data-card='{card}']")
    visitor.look("adviser-set-up", buttons=["adviser.start"])
    visitor.press("adviser.start")
    visitor.finds(SETTLED)
    visitor.look("adviser-draw", shows=[".tracker"])
    visitor.tap("[data-seat='4']")
    visitor.reads("adviser.ruling")
    visitor.look("adviser-ruling")
    visitor.tap(".panel [data-card=Ts]")
    visitor.finds("[data-choice]")
    visitor.look("adviser-choice", shows=["[data-choice]"])
    visitor.page.route("**/api/study", lambda route: route.abort())
    visitor.tap("[data-choice=keep]")
    for card in ("2h", "3h", "4h", "5h", "6h"):
        visitor.tap(f".panel [data-card='{card}']")
    visitor.reads("retrying")
    visitor.look("adviser-offline", texts=["retrying"])
    visitor.page.unroute_all()


@scene
def adviser_correction(visitor):
    piles = [["7c", "Jc", "8h", "9s"], ["Qc", "7d", "As"], ["8d", "9d"], [], *[[]] * 5, ["7s"]]
    draft = {"phase": 2, "trick": "played", "names": ", ".join(FOUR), "piles": piles}
    visitor.remember(adviser={"draft": draft})
    visitor.open("/adviser")
    visitor.press("adviser.start")
    visitor.reads("adviser.missing.trump")
    visitor.look("adviser-questions", buttons=["adviser.start"])
    draft |= {"trump": "h", "turn": 0, "size": 4, "played": 1}
    visitor.remember(adviser={"draft": draft, "moves": ["9s", "As", "take", "8h", "7c"]})
    visitor.open("/adviser", until=SETTLED)
    visitor.look("adviser-hands", shows=[".tracker"])
    visitor.press("adviser.correct")
    visitor.tap(".corrections details:nth-child(4) summary")
    visitor.look("adviser-corrections")
    visitor.tap(".corrections details[open] button:last-child")
    visitor.reads("adviser.shift")
    visitor.look("adviser-held", buttons=["adviser.shift", "adviser.drop_all"])


@scene
def puzzles(visitor):
    wait_for_engine(visitor)
    hard = [puzzle for puzzle in bundled_puzzles().values() if puzzle["level"] == 3]
    puzzle = max(hard, key=lambda puzzle: sum(map(len, puzzle["position"]["hands"])))
    visitor.open(f"/puzzles/{puzzle['id']}", until=".board[data-active]")
    visitor.look("puzzle")
    legal = visitor.server.http("/api/study", {"position": puzzle["position"]})[1]["scene"]["legal"]
    wrong = next(move for move in legal if move not in (puzzle["solution"], "take"))
    visitor.tap(f".board [data-card='{wrong}']")
    visitor.reads("puzzle.retry", seconds=60)
    visitor.look("puzzle-refuted", buttons=["puzzle.retry"])
    visitor.remember(solved=[puzzle["id"]])
    visitor.open(f"/puzzles/{puzzle['id']}", until=".onward")
    visitor.look("puzzle-solved", buttons=["puzzle.again"])
