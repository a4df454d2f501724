"""A replay and its review."""

from nlk import Deal, Record
from nlk.record import to_text
from tests.browser.layout.positions import JAPANESE, WIDE
from tests.browser.layout.scenes import scene
from tests.browser.layout.visitor import ENGINE_SECONDS
from tests.helpers import after, shedding, wait_until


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
