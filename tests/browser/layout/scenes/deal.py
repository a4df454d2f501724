"""Every kind of moment in a deal at a table. Hearts are trump."""

from nlk.rules.cards import full_deck
from tests.browser.layout.positions import FOUR, JAPANESE, WIDE, filled, last_draw, nine
from tests.browser.layout.scenes import scene
from tests.helpers import collecting, shedding

RESULT = {"buttons": ["next_deal", "review"], "texts": ["result.heading", "result.losses"]}
NOBODY_OUT = RESULT | {"texts": ["result.heading.losses", "result.losses"]}


@scene
def collecting_at_four(visitor):
    table = visitor.join(FOUR)
    table.shuffle(dealer=1)
    visitor.look("cut", buttons=["cut"])
    table.deal(collecting("7c Js Kd|9s|9h|9d"), talon="Qc Th")
    visitor.look("draw", shows=["[data-move=draw]"])
    table.play("draw")
    visitor.look("keep", shows=["[data-move=keep]"])
    table.play("keep draw give:2")
    visitor.look("gift-between-others")
    for gifts, stacks in enumerate(("Kd|9s|7h|7d", "Kd|9s|9h|7d", "Kd|9s|9h|9d"), 1):
        table.deal(collecting(stacks), talon="Th")
        table.play("draw")
        visitor.look(f"gifts-{gifts}", shows=[f"[data-move='give:{gifts}']"])
    table.deal(last_draw(4, turn=1))
    table.play("draw")
    visitor.look("trump-named", texts=["news.trump"])


@scene
def collecting_at_nine(visitor):
    table = visitor.join(nine(visitor), seats=9, timer=30)
    table.shuffle(dealer=2)
    visitor.look("cut-by-another")
    stack = "2c 3c 4c 5c 6c 7c 8c 2d 3d 4d 5d 6d 7d 8d 2s 3s 4s 5s 6s 7s Th"
    table.deal(collecting(f"{stack}|9s|9h|9d|9c|Qh|Kc|Ah|Qs"))
    visitor.look("gifts-4", shows=["[data-move='give:4']"])
    table.deal(last_draw(9, turn=0))
    table.play("draw")
    visitor.look("trump-named-by-me")


@scene
def own_stack(visitor):
    table = visitor.join(FOUR)
    stack = "7c 8c 9c Tc Jc Qc Kc Ac 7d 8d 9d Td Jd Qd Kd Ad 7s 8s Th"
    table.deal(collecting(f"{stack}|Qs|Qh|Ks", turn=1))
    visitor.look("stack-on-offer", buttons=["stack"])
    visitor.look_at_dialog("own-stack", "stack")


@scene
def a_lap_at_four(visitor):
    table = visitor.join(FOUR)
    table.deal(filled("7c 9c 8d Td 7s Js 7h Kh|8c|Tc|Jc Qd", short=[2]))
    visitor.look("lead", shows=["[data-card='7c']"])
    table.play("7c 8c")
    visitor.look("others-move")
    table.play("Tc")
    visitor.look("someone-out")
    table.play("Jc")
    visitor.look("finished-trick")
    table.play("Qd")
    visitor.look("beat", shows=["[data-move=take]", "[data-card=Kh]"])
    table.play("7h take")
    visitor.look("turn-near")
    table.play("take")
    visitor.look("lead-again")


@scene
def a_lap_at_nine(visitor):
    table = visitor.join(nine(visitor), seats=9)
    table.deal(filled("Qd 5h Ks|Jc Td|3c|4c|5c|6c|7c|8c|9c", turn=2, short=[8]))
    table.play("3c 4c 5c 6c 7c 8c")
    visitor.look("long-trick")
    table.play("9c")
    visitor.look("beat-at-nine", shows=["[data-move=take]"])
    table.play("take Jc")
    visitor.look("after-my-take")
    table.deal(filled("Qd 5h Ks|Jc Td|||||||", "3c 4c 5c 6c 7c 8c 9c Tc", turn=1))
    visitor.look("trick-nearly-full")
    table.play("Jc")
    visitor.look("finished-trick-at-nine")


@scene
def big_hands(visitor):
    table = visitor.join(nine(visitor), seats=9)
    theirs = "Ac|Ad|As|Ah|Kc|Kd|Ks Qs|Tc 2s"
    mine = [str(card) for card in full_deck(9) if str(card) not in theirs]
    table.deal(shedding(f"{' '.join(mine)}|{theirs}", turn=8))
    visitor.look("42-cards")
    table.play("Tc")
    visitor.look("42-cards-to-play", shows=["[data-move=take]", "[data-card=Qc]"])
    for count in (13, 20):
        table.deal(filled(f"{' '.join(mine[::2][:count])}||||||||"))
        visitor.look(f"{count}-cards")


@scene
def an_ending(visitor):
    """With two holders left, the turn is always near."""
    table = visitor.join(FOUR, me=WIDE)
    table.deal(shedding("|7c 9c 8d Js 7s|Ah Ad 8s|", turn=2))
    visitor.look("two-holders")
    table.play("Ah")
    visitor.look("forced-take")
    table.play("take Ad")
    visitor.look("after-a-take")
    table.play("Ah 7s")
    visitor.look("after-two-cards")


@scene
def premoves(visitor):
    table = visitor.join(FOUR)
    table.deal(filled("7c Tc 8d 7s Ks|8c|9c|Ac", turn=1))
    table.play("8c")
    visitor.look("before-a-premove")
    visitor.tap(".board [data-card=Tc]")
    visitor.look("premove-queued", texts=["premove.queued"])
    table.play("9c Ac")
    visitor.look("premove-dropped", texts=["premove.dropped"])


@scene
def interruptions(visitor):
    table = visitor.join(FOUR, hints=True)
    table.deal(filled("7c Tc 8d 7s Ks 9h|||8c", turn=3))
    table.play("8c")
    table.answers["hint"] = {"advice": {"move": "Tc", "loses": [0.25] * 4, "exact": False}}
    visitor.look("hint-on-offer", buttons=["hint"])
    visitor.press("hint")
    visitor.look("hint", texts=["hint.is"])
    table.refuse("does_not_beat", card="7♣", top="8♣")
    visitor.look("refused-move", texts=["refused.does_not_beat"])
    visitor.wait(10)
    visitor.press("react")
    visitor.look("reaction-tray", buttons=["reaction.thanks"])
    visitor.press("reaction.bravo")
    table.react(JAPANESE, "wow")
    visitor.look("reaction")
    visitor.wait(10)
    table.note(paused=True)
    visitor.look("paused", buttons=["resume"])
    table.note(paused=False)
    table.cover(FOUR[0])
    visitor.look("covered", buttons=["take_back"])
    table.cover(FOUR[0], False)
    table.play("Tc")
    table.lose(WIDE)
    visitor.wait(1)
    visitor.look("cover-offer", buttons=["offer_cover"])
    table.hang_up()
    visitor.reads("reconnecting")
    visitor.look("reconnecting", texts=["reconnecting"])


@scene
def results_at_four(visitor):
    table = visitor.join(FOUR)
    table.deal(shedding("7c|8c|9c 7d 8d 9d Td Jd Qd Kd 7s 8s|Tc"))
    table.play("7c")
    visitor.look("i-am-out")
    table.play("8c 9c Tc")
    visitor.wait(3)
    visitor.look("escaped", **RESULT)
    table.deal(filled("7c Tc|||"))
    table.concede(1)
    visitor.wait(3)
    visitor.look("conceded", **NOBODY_OUT)
    table.deal(filled("7c Tc|||"))
    table.abandon()
    visitor.look("abandoned", buttons=["next_deal"])


@scene
def results_at_nine(visitor):
    table = visitor.join(nine(visitor), seats=9)
    circle = "7c take 9s take 7c take 9s take 7c take 9s take"
    table.deal(shedding("7c Ac|8d Ad|9s As||||||"))
    table.play(circle)
    visitor.look("repetition", texts=["repetition"])
    table.play(circle)
    visitor.wait(3)
    visitor.look("drawn", **NOBODY_OUT)
    theirs = "2c|3c|4c|5c|6c|7c|8c|9c"
    mine = " ".join(str(card) for card in full_deck(9) if str(card) not in theirs)
    table.deal(shedding(f"{mine}|{theirs}", turn=1))
    table.play(theirs.replace("|", " "))
    visitor.wait(3)
    visitor.look("lost", **RESULT)


@scene
def watching(visitor):
    table = visitor.join(FOUR, me="A watcher")
    table.deal(filled("7c Tc|||"))
    table.play("7c")
    visitor.look("watching", buttons=["sit"])


@scene
def open_hands(visitor):
    for seats, names in ((4, FOUR), (9, nine(visitor))):
        table = visitor.join(names, seats=seats, open_hands=True)
        table.deal(filled("7c Tc 8d 7s Ks 9h" + "|" * (seats - 1), "8c"))
        visitor.look(
            f"open-hands-{seats}", shows=[f"[aria-label='{visitor.texts.get('aid.hands')}']"]
        )


@scene
def tracker(visitor):
    table = visitor.join(nine(visitor), seats=9, tracker=True)
    table.deal(filled("5h Ks 2s|Jc Td|Qd|Ah|||||", "3c 4c 5c 6c 7c 8c 9c Tc", turn=1))
    table.play("Jc Td Qd Ah take take take")
    visitor.look("tracker", texts=["tracker.trumps", "tracker.set_aside", "tracker.took"])


@scene
def among_bots(visitor):
    """With the tracker, as the front page has it, and all the tools beside the dealer's mark."""
    table = visitor.join([JAPANESE], tracker=True)
    table.answers["prove"] = {"proved": True}
    table.deal(collecting("7c Js Kd|9s|9h|9d"), talon="Th", dealer=0)
    table.play("draw")
    visitor.look("gifts-among-bots", buttons=["stack", "hint"])
    table.deal(filled("7c Tc 8d 7s Ks 9h|||"))
    table.play("7c")
    visitor.look("skip-and-undo", buttons=["skip", "undo"])
    table.deal(shedding("7c Ad Kd|8c 8d||"))
    visitor.wait(1)
    visitor.look("play-it-out", buttons=["play_out"])
    table.deal(filled("7c|||Ah", turn=3))
    table.play("Ah")
    visitor.look("automatic-move", texts=["automatic.forced"])
    table.deal(filled("7c|||"))
    table.play("7c")
    visitor.look("out-among-bots", buttons=["skip_to_result"])
    table = visitor.join([WIDE], seats=9, tracker=True)
    table.deal(collecting("2c 3c Th|9s|9h|9d|9c|Qh|Kc|Ah|Qs"), dealer=0)
    visitor.look("gifts-among-eight-bots", buttons=["stack", "hint"])
