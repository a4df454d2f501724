"""Every screen other than a deal at a table. See scenes.py for what a scene is."""

import json

from nlk import Deal, Match, Record
from nlk.record import to_text
from nlk.review.puzzles import bundled_puzzles
from nlk.web import WEB
from tests.browser.layout.positions import FOUR, JAPANESE, WIDE, filled, nine
from tests.browser.layout.scenes import scene
from tests.helpers import after, shedding, wait_until

ENGINE_SECONDS = 400  # It may have to be compiled first.


def upload(visitor, text):
    file = {"name": "deal.nlk", "mimeType": "text/plain", "buffer": text.encode()}
    visitor.page.locator("input[type=file]").set_input_files(file)


def wait_for_engine(visitor):
    study = {"position": next(iter(bundled_puzzles().values()))["position"], "advise": True}
    wait_until(lambda: visitor.server.http("/api/study", study)[0] == 200, ENGINE_SECONDS, 0.5)


@scene
def front_page(visitor):
    visitor.open("/")
    visitor.look("front-new")
    visitor.look_at_dialog("rules", "rules")
    visitor.look_at_dialog("preferences", "preferences")
    upload(visitor, "NLK record 1\nSeet 0: Anna\n")
    visitor.look_at_dialog("upload-refused")
    match = Match(4)
    for loser in (1, 2, 3):
        match = match.add(match.next_deal().concede(loser))
    upload(visitor, to_text(Record(FOUR, match)))
    visitor.look_at_dialog("upload-match")
    tables = [[letter * 6, "0" * 32] for letter in "WMQ"]
    visitor.remember(welcomed=True, tables=tables)
    visitor.open("/")
    visitor.look("front-returning")
    visitor.open("/d/nothing")
    visitor.look("notice", buttons=["to_front"])


@scene
def lobby(visitor):
    rules = {"trick": "played", "take": "lowest", "level": "beginner", "timer": 60}
    table = visitor.join(nine(visitor), seats=9, **rules)
    table.lose(JAPANESE)
    visitor.look("lobby-host")
    visitor.press("copy")
    table.refuse("not_saved")
    visitor.look("toast")
    visitor.wait(10)
    visitor.look_at_dialog("move-seat", "move_seat")
    visitor.look_at_dialog("invite-program", "invite_program")
    visitor.look_at_dialog("confirm-delete", "delete")
    visitor.tap(f"button[aria-label*='{WIDE}']")
    visitor.look_at_dialog("confirm-remove")
    table.deal(filled("7c Tc||||||||"))
    table.concede(1)
    table.deal(filled("7c Tc||||||||"))
    visitor.look_at_dialog("table-dialog", "table")
    table.refuse("too_many_devices", final=True)
    visitor.look("sent-away", buttons=["to_front"])


@scene
def lobby_of_another(visitor):
    visitor.join((WIDE, JAPANESE), me=JAPANESE)
    visitor.look("lobby-guest")
    visitor.join((WIDE, JAPANESE), me="A watcher")
    visitor.look("lobby-watcher")


@scene
def warning(visitor):
    visitor.remember(preferences={"warnings": True})
    table = visitor.join([WIDE])
    table.answers["hint"] = {"verdict": {"grade": "very_bad", "cost": 1}}
    table.deal(shedding("7c Ad|8c||"))
    visitor.tap(".board [data-card='7c']")
    visitor.look_at_dialog("warning")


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
    visitor.look("lesson-with-a-hand")


@scene
def adviser(visitor):
    visitor.open("/adviser")
    visitor.page.get_by_role("combobox", name=visitor.label("setting.seats")).select_option("9")
    visitor.page.get_by_label(visitor.label("adviser.names")).fill(", ".join(FOUR))
    for card in ("Th", "9s", "9c", "9d", "2c", "4c", "6c", "Qc", "Ac"):
        visitor.tap(f"[data-card='{card}']")
    visitor.look("adviser-set-up")
    visitor.press("adviser.start")
    visitor.finds(".board[data-active]")
    visitor.look("adviser-draw")
    visitor.tap("[data-seat='4']")
    visitor.reads("adviser.ruling")
    visitor.look("adviser-ruling")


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


@scene
def review(visitor):
    names = (WIDE, JAPANESE, "Alexandra", "Alexander", *"ABCDE")
    start = shedding("7c Ad|8c 9c|2d|3d|4d|5d|6d|7d|8d", turn=2)
    deal = after(Deal.from_position(start.position), "2d 3d 4d 5d 6d 7d 8d take take take take")
    while not deal.result:
        deal = deal.play(deal.legal_moves()[-1 if len(deal.view.steps) < 16 else 0])
    replay = visitor.server.http("/api/deals", to_text(Record.of(deal, names)).encode())[1][
        "replay"
    ]
    path = f"/api/deals/{replay}/review"
    visitor.page.route(f"**{path}*", lambda route: route.fulfill(json={"ahead": 3, "done": 0.4}))
    visitor.open(f"/d/{replay}", until="progress")
    visitor.look("replay")
    visitor.page.unroute_all()
    wait_until(lambda: visitor.server.http(path, {})[0] == 200, ENGINE_SECONDS, 0.5)
    visitor.reads("review.better")
    visitor.page.evaluate("document.querySelectorAll('details').forEach((all) => all.open = true)")
    visitor.tap(".entry")
    visitor.look("review")
    visitor.press("to_end")
    visitor.look("review-at-the-end")
