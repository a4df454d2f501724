"""Fingers, keys and screen readers. Where a test needs a rare position, it plays the server."""

import json

import pytest
from playwright.sync_api import expect
from pydantic_core import to_json

from nlk import Deal
from nlk.rules import full_deck
from nlk.table import dealing, seating
from nlk.table.settings import Settings
from nlk.table.state import Presence, Sheet, Table
from nlk.table.views import Timing, state_for
from tests.browser.person import DESKTOP, PHONE
from tests.helpers import shedding, wait_until
from tests.server.harness import new_key


class Stage:
    """Shows Anna a position through the server's own filter, and notes what her page sends."""

    def __init__(self, anna, server, view):
        table = seating.sit(
            Table("BCDFGH", Sheet(Settings(seats=view.position.players))), "a", "Anna"
        )
        table = dealing.new_round(seating.attend(table, Presence("p", ("a",), 0), bool))
        self.table = Table(table.code, table.sheet, Deal.from_position(view.position))
        self.anna, self.sent, self.lines = anna, [], []
        anna.page.route_web_socket("**/socket", self._connected)
        anna.page.goto(f"{server.url}/t/BCDFGH")
        expect(anna[".hand"]).to_be_visible()

    def _connected(self, line):
        self.lines.append(line)
        line.on_message(lambda text: self.sent.append(json.loads(text)))
        self.show()

    def show(self, known=None):
        self.lines[-1].send(to_json(state_for(self.table, "a", Timing(0, 20), known)).decode())

    def play(self, moves):
        for move in moves.split():
            known, self.table = (
                self.table,
                Table("BCDFGH", self.table.sheet, self.table.deal.play(move)),
            )
            self.show(known)
        expect(self.anna[".board"]).to_have_attribute("data-step", str(self.table.step))

    @property
    def moves(self):
        self.anna.page.wait_for_timeout(200)
        return list({m["id"]: m["move"] for m in self.sent if m["type"] == "move"}.values())


def alone(person, server, pace="instant", **options):
    code = server.new_table(key := new_key(), start=True, pace=pace)
    by_hand = 'localStorage["nlk.1.preferences"] = \'{"forcedAmongBots": false}\''
    return person(f"/t/{code}#seat={key}", script=by_hand, **options)


@pytest.mark.parametrize("language", ["en", "hu", "ja"])
def test_51_cards_and_nine_seats_fit_a_small_phone(person, server, language):
    hand = " ".join(map(str, full_deck(9)[1:]))
    script = 'localStorage["nlk.1.preferences"] = \'{"fourColours": true}\'' * (language == "hu")
    anna = person(locale=language, script=script)
    stage = Stage(anna, server, shedding(f"{hand}|2c" + "|" * 7))
    assert anna["html"].get_attribute("lang") == language
    boxes = anna[".hand button:visible"].evaluate_all(
        "all => all.map(e => e.getBoundingClientRect())"
    )
    assert len(boxes) == 51
    assert min(min(box["width"], box["height"]) for box in boxes) >= 24
    assert max(box["bottom"] for box in boxes) <= PHONE["viewport"]["height"]
    anna.check(f"51-cards-{language}")
    place = anna["[data-card=Td]"].bounding_box()
    stage.play("9d take")
    assert anna["[data-card=Td]"].bounding_box() == place


def test_a_premove_fires_in_its_own_trick_and_no_other(person, server):
    anna = person()
    stage = Stage(anna, server, shedding("Ac Kc 7s|7c 7d|8c 8d|9c 9d", turn=2))
    anna["[data-card=Ac]"].tap()
    stage.play("8c take")  # That trick is gone, and Anna is to lead.
    assert stage.moves == []
    stage.play("7s take 8d")
    anna["[data-card=Kc]"].tap()
    stage.play("9d")  # The king does not beat that. The forced take may follow by itself.
    assert stage.moves in ([], ["take"])

    bela = person()
    stage = Stage(bela, server, shedding("Ac Kc 7s|7c 7d|8c 8d|9c 9d", turn=2))
    bela["[data-card=Kc]"].tap()
    stage.play("8c 9c")
    assert stage.moves == ["Kc"]


def test_a_double_tap_is_one_move_whatever_comes_under_the_finger(person, server):
    anna = person()
    stage = Stage(anna, server, shedding("7s 8s|7c 7d|8c 8d|9c 9d Ac", table="Tc Jc", turn=0))
    take = anna["[data-move=take]"]
    expect(take).to_have_accessible_name("Take 10 of clubs")
    take.dblclick()
    assert stage.moves == ["take"]


def test_a_double_click_draws_once(person, server):
    anna = alone(person, server)
    expect(anna[".board[data-active]"]).to_be_visible()
    step = anna.step
    anna["[data-move=draw]"].dblclick()
    expect(anna["[data-move=keep]:not([aria-disabled])"]).to_be_visible()
    anna.page.wait_for_timeout(300)
    assert anna.step == step + 1


def test_a_refused_move_says_why_and_a_second_repetition_warns(person, server):
    anna = person()
    stage = Stage(anna, server, shedding("7c As|Ad|Ks Qs|"))
    stage.play("7c take Ks take " * 3)
    anna.sees("Once more is a draw.")
    details = {"card": "9♣", "top": "J♣"}
    stage.lines[-1].send(
        json.dumps({"type": "refused", "code": "does_not_beat", "details": details})
    )
    anna.sees("9♣ does not beat J♣.")


def test_a_line_that_dies_silently_is_replaced_and_the_move_is_sent_again(person, server):
    anna = person()
    anna.page.clock.install()
    stage = Stage(anna, server, shedding("7c As|Ad|Ks Qs|"))
    anna["[data-card='7c']"].tap()
    anna.page.clock.run_for(13_000)
    wait_until(lambda: stage.moves and len(stage.lines) > 1)
    after_hello = stage.sent[[m["type"] for m in stage.sent].index("hello", 1) :]
    assert [m["move"] for m in after_hello if m["type"] == "move"][:1] == ["7c"]


def test_a_whole_deal_by_keyboard_with_every_move_spoken(person, server):
    anna = alone(person, server, screen=DESKTOP)
    keys, voice = anna.page.keyboard, anna.page.get_by_role("log")
    while True:
        expect(anna[".board[data-active]"].or_(anna.button("Next deal"))).to_be_visible()
        if anna.button("Next deal").is_visible():
            break
        step, said = anna.step, voice.locator("p").last.text_content()
        assert said.startswith("Your turn.")
        if "Lead" in said or "Beat" in said:
            keys.press("ArrowRight")
            assert " of " in anna[":focus"].get_attribute("aria-label")
            keys.press("Enter")
        else:
            keys.press(
                "g"
                if "Give" in said
                else "t"
                if "cannot" in said
                else "k"
                if "keep" in said
                else "d"
            )
        expect(anna[".board"]).not_to_have_attribute("data-step", str(step))
    assert voice.locator("p").last.text_content() == anna[".prompt"].inner_text()


def test_news_of_the_table_leaves_the_focus_where_it_is(person, server):
    anna = person()
    stage = Stage(anna, server, shedding("7c As Ah|Ad 8c|Ks Qs 9c|", turn=1))
    anna["[data-card=As]"].focus()
    stage.play("8c 9c")
    anna.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    anna.page.wait_for_timeout(200)
    assert len(stage.lines) == 2
    expect(anna["[data-card=As]"]).to_be_focused()


def test_sound_is_unlocked_by_a_tap_and_forced_moves_play_themselves(person, server):
    # As on iOS: a context runs only if it was resumed during a tap.
    script = """
      window.tones = window.rustles = 0;
      window.AudioContext = class extends AudioContext {
        unlocked = false;
        get state() { return this.unlocked ? "running" : "suspended"; }
        resume() { this.unlocked ||= window.event?.type === "click"; }
      };
      OscillatorNode.prototype.start = () => window.tones++;
      AudioBufferSourceNode.prototype.start = () => window.rustles++;
      AudioScheduledSourceNode.prototype.stop = () => {};"""
    anna = person(script=script)
    stage = Stage(anna, server, shedding("7c 8c|Ad 9c|Ks Qs|", turn=2))
    anna.tap("This device")
    anna.page.get_by_label("Sounds for cards").check()
    anna.check("preferences-phone")
    anna.tap("Close")
    stage.play("Ks")
    assert wait_until(lambda: stage.moves) == ["take"]
    assert anna.page.evaluate("[tones, rustles]") == [0, 1]  # A card, but no call to move.
    stage.play("take 9c take")
    assert anna.page.evaluate("[tones, rustles]") == [2, 4]


def test_a_private_link_moves_the_seat_and_the_host_can_end_it_all(person, server):
    anna = alone(person, server, screen=DESKTOP)
    expect(anna[".board[data-active]"]).to_be_visible()
    assert "#" not in anna.page.url
    anna.tap("Table")
    anna.tap("Move to another device")
    anna.sees("Keep it to yourself")
    anna.check("private-link")
    phone = person(anna.page.get_by_role("textbox", name="Move to another device").input_value())
    expect(phone[".board[data-active]"]).to_be_visible()
    phone.tap("React")
    phone.tap("Wow")
    expect(anna[".bubble"]).to_have_text("😮")
    phone.tap("Rules")
    phone.sees("Phase 1: collecting")
    phone.check("rules-phone")
    phone.tap("Close")
    phone.tap("Table")
    phone.check("table-dialog-phone")
    phone.tap("Abandon the deal")
    phone.tap("Abandon the deal")
    phone.sees("The deal was abandoned.")
    phone.tap("Delete the table")
    phone.tap("Delete the table")
    anna.sees("The host has deleted this table.")
    phone.check("deleted-phone")


def test_the_cut_is_a_tap_on_the_sealed_deck(person, server):
    anna = person()
    stage = Stage(anna, server, shedding("7c 7d|8c|9c|Tc"))
    while (
        table := dealing.new_round(Table("BCDFGH", stage.table.sheet).with_sheet(round=None))
    ).sheet.round.cutter:
        pass
    stage.table = table
    stage.show()
    anna.sees(table.sheet.round.hash[:16])
    anna.check("cut-phone")
    anna.button("Cut the deck").tap()
    assert stage.moves == []
    assert {m["cards"] for m in stage.sent if m["type"] == "cut"} in ({15}, {16})
