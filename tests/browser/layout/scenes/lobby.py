"""A table's lobby and dialogs."""

from tests.browser.layout.positions import JAPANESE, WIDE, filled, nine
from tests.browser.layout.scenes import scene
from tests.helpers import shedding


@scene
def lobby(visitor):
    rules = {"trick": "played", "take": "lowest", "level": "beginner", "timer": 60}
    table = visitor.join(nine(visitor), seats=9, **rules)
    table.lose(JAPANESE)
    visitor.reads("table_name.save")
    visitor.look("lobby-host")
    visitor.press("copy")
    table.refuse("not_saved")
    visitor.look("toast")
    visitor.wait(10)
    visitor.look_at_dialog("move-seat", "move_seat")
    visitor.press("invite_program")
    visitor.finds("dialog")
    visitor.look("invite-program")
    visitor.press("invite_program.do")
    visitor.finds("dialog input")
    visitor.look_at_dialog("program-command")
    visitor.look_at_dialog("screen-link", "screen")
    visitor.look_at_dialog("confirm-delete", "delete")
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
