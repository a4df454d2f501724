"""A replay and its review."""

from nlk import Deal, Record
from nlk.record import to_text
from tests.browser.layout.positions import FOUR, JAPANESE, WIDE
from tests.browser.layout.scenes import scene
from tests.browser.layout.visitor import ENGINE_SECONDS
from tests.helpers import after, collecting, shedding, wait_until

AS_FROM_A_TABLE = """if (location.pathname.startsWith("/d/"))
  Object.defineProperty(document, "referrer", { value: `${location.origin}/t/BCDFGH` });"""


def uploaded(visitor, deal, names):
    return visitor.server.http("/api/deals", to_text(Record.of(deal, names)).encode())[1]["replay"]


def await_review(visitor, replay):
    path = f"/api/deals/{replay}/review"
    wait_until(lambda: visitor.server.http(path, {})[0] == 200, ENGINE_SECONDS, 0.5)


@scene
def review(visitor):
    names = (WIDE, JAPANESE, "Alexandra", "Alexander", *"ABCDE")
    start = shedding("7c Ad|8c 9c|2d|3d|4d|5d|6d|7d|8d", turn=2)
    deal = after(Deal.from_position(start.position), "2d 3d 4d 5d 6d 7d 8d take take take take")
    while not deal.result:
        deal = deal.play(deal.legal_moves()[-1 if len(deal.view.steps) < 16 else 0])
    replay = uploaded(visitor, deal, names)
    queued = {"ahead": 3, "done": 0.4}
    visitor.page.route("**/review?*", lambda route: route.fulfill(json=queued))
    visitor.open(f"/d/{replay}?seat=0", until=".coming progress")
    visitor.look("replay", shows=[".review-top"], buttons=["share.open"])
    visitor.page.unroute_all()
    await_review(visitor, replay)
    visitor.reads("review.fault")
    visitor.page.evaluate("document.querySelectorAll('details').forEach((all) => all.open = true)")
    visitor.look("review", shows=[".review-top", ".verdict"], texts=["verdict.cost"])
    visitor.press("review.tab.lines")
    visitor.tap(".line .chip")
    visitor.finds(".board[data-line]")
    visitor.look("review-line", shows=["[data-line=played] > b"], buttons=["review.to_deal"])
    visitor.look_at_dialog("review-share", "share.open")


@scene
def review_of_a_gift(visitor):
    start = collecting("Ah|Ks|9c|9d")
    replay = uploaded(visitor, Deal.from_position(start.position).play("give:1"), FOUR)
    await_review(visitor, replay)
    visitor.page.add_init_script(AS_FROM_A_TABLE)
    visitor.open(f"/d/{replay}", until=".verdict .grade")
    visitor.look("review-gift", shows=[".verdict", ".to-table"])
    visitor.press("review.tab.moves")
    visitor.finds("[data-option]")
    visitor.look("review-moves", texts=["review.options"])
