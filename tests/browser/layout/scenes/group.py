"""A group's affairs: strangers, the host's answers, results, and the shared screen."""

from pydantic_core import to_json

from nlk.table import standings
from nlk.table.codes import hash_key, id_for
from tests.browser.layout.positions import FOUR, JAPANESE, WIDE, filled, nine
from tests.browser.layout.scenes import scene
from tests.browser.layout.stage import CODE
from tests.helpers import collecting

HOST, STRANGER = FOUR[0], "A stranger"
LONGEST_NAME = "Vasárnapi kártyaparti a nagymamánál, Eger"[:40]


def player(name):
    return id_for(hash_key(name))


def answer_with(visitor, route, answer):
    body = {"body": to_json(answer), "content_type": "application/json"}
    visitor.page.route(f"**/api/tables/{CODE}/{route}", lambda request: request.fulfill(**body))


def play_deals(table, *losers):
    for loser in losers:
        table.deal(filled("7c Tc" + "|" * (table.table.sheet.settings.seats - 1)))
        table.concede(loser)


@scene
def saying_who_i_am(visitor):
    table = visitor.join(FOUR, me=STRANGER)
    play_deals(table, 1)
    visitor.look("stranger-after-a-deal", buttons=["sit", "claim"])
    visitor.look_at_dialog("who-are-you", "claim")
    table.refuse("name_known", player=player(WIDE), name=WIDE)
    visitor.look_at_dialog("are-you")
    table.attend([])
    table.do(STRANGER, "claim", player=player(WIDE))
    visitor.look_at_dialog("waiting-for-the-host")
    table.refuse("replaced", final=True)
    visitor.look("signed-out")
    visitor.join(FOUR).refuse("removed", final=True)
    visitor.finds(".question")
    visitor.look("banned", buttons=["review.retry"], texts=["banned.how"])


@scene
def hosting(visitor):
    table = visitor.join(FOUR)
    table.do(HOST, "name_table", name=LONGEST_NAME)
    table.do(STRANGER, "claim", player=player(WIDE))
    visitor.finds("dialog")
    visitor.wait(1)
    visitor.look_at_dialog("asked")
    visitor.tap(f"button[aria-label*='{WIDE}']")
    visitor.finds(".explained")
    visitor.look("member-options")
    visitor.press("merge")
    visitor.look_at_dialog("merge")
    visitor.tap(f"button[aria-label*='{WIDE}']")
    visitor.press("ban")
    visitor.look_at_dialog("confirm-ban")
    table.do(JAPANESE, "sit_out", on=True)
    table.do(HOST, "remove", player=player("Alexandra"))
    visitor.reads("roster.banned")
    visitor.wait(10)
    visitor.look("locked-lobby")


@scene
def table_manners(visitor):
    table = visitor.join(FOUR, timer=10)
    table.deal(filled("7c Tc|8c||", turn=1))
    table.time_out("8c")
    visitor.look("timed-out", texts=["news.timed_out"])
    table.do(HOST, "sit_out", on=True)
    table.concede(1)
    table.attend(FOUR[:2])
    visitor.wait(10)
    visitor.look("left-out", shows=[".result > [data-warning]"])
    table.attend(FOUR)
    table.deal(filled("7c Tc|||"))
    visitor.look("sitting-out", buttons=["deal_me_in"], texts=["panel.sitting_out"])
    visitor.press("table")
    visitor.finds("dialog .lobby")
    table.hang_up()
    visitor.reads("reconnecting")
    visitor.press("deal_me_in")
    visitor.look("offline-in-a-dialog", texts=["reconnecting", "offline.not_done"])
    visitor.page.reload()
    visitor.finds(".arriving")
    visitor.look("arriving", texts=["connecting"])


@scene
def at_the_door(visitor):
    table = visitor.join(FOUR, me=STRANGER)
    table.keep_at_door(LONGEST_NAME)
    visitor.finds(".door")
    visitor.look("door")
    visitor.remember(tables=[[CODE, "a" * 32]])
    visitor.page.route(
        "**/mine",
        lambda request: request.fulfill(
            json={"you": {"id": (key := request.request.post_data_json["key"]), "name": key[:20]}}
        ),
    )
    visitor.open(f"/t/{CODE}?again#seat={'W' * 32}", until=".question")
    visitor.page.unroute("**/mine")
    visitor.look("anothers-link")


@scene
def an_evening(visitor):
    table = visitor.join(nine(visitor), seats=9)
    table.do(visitor.texts["player"], "play_to", losses=2)
    play_deals(table, 2, 1, 6, 1)
    visitor.look_at_dialog("evening-over")
    visitor.wait(3)
    visitor.look("after-the-evening", buttons=["new_evening", "review"])
    table.attend([visitor.texts["player"], JAPANESE])
    visitor.open(f"/t/{CODE}", until=".missing")
    visitor.look("next-week")

    evenings = [table.table.sheet.evening]
    results = {"season": 2, "seasons": 2, "standings": standings.standings(table.table, evenings)}
    results["evenings"] = [standings.evening_info(table.table, evenings[0])]
    answer_with(visitor, "results", results)
    answer_with(visitor, "evenings/1", {"deals": table.table.sheet.past})
    visitor.press("season")
    visitor.finds(".season summary")
    visitor.tap(".season summary")
    visitor.finds(".season .past")
    visitor.look_at_dialog("season")


@scene
def shared_screen(visitor):
    table = visitor.table
    table.seat(FOUR, "A screen")
    table.do(HOST, "name_table", name="Sunday")
    visitor.open(f"/screen/{CODE}", until=".qr")
    visitor.look("screen-gathering")
    table.deal(collecting("7c Js Kd|9s|9h|9d"), talon="Qc Th")
    table.play("draw")
    visitor.look("screen-collecting")
    table.seat(nine(visitor), "A screen", seats=9)
    visitor.open(f"/screen/{CODE}", until=".qr")
    play_deals(table, 2)
    visitor.look("screen-between-deals")
    table.deal(filled("Qd 5h Ks|Jc Td|3c|4c|5c|6c|7c|8c|9c", turn=2, short=[8]))
    table.play("3c 4c 5c 6c")
    visitor.look("screen-shedding")
    table.concede(2)
    table.do(visitor.texts["player"], "play_to", losses=2)
    visitor.look("screen-result", shows=[".losers"])
