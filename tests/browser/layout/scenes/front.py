"""The front page and its dialogs."""

from nlk import Match, Record
from nlk.record import to_text
from tests.browser.layout.positions import FOUR
from tests.browser.layout.scenes import scene


def upload(visitor, text):
    file = {"name": "deal.nlk", "mimeType": "text/plain", "buffer": text.encode()}
    visitor.page.locator("input[type=file]").set_input_files(file)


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
    visitor.open("/d/nothing")
    visitor.reads("to_front")
    visitor.look("notice", buttons=["to_front"])
