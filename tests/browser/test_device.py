"""What is the same on every page: storage, dialogs, keyboards, settings and failures."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from nlk import Deal, Record
from nlk.record import to_text
from tests.browser.person import DESKTOP
from tests.helpers import shedding
from tests.server.harness import new_key

FIRST_RELEASE = json.loads((Path(__file__).parents[1] / "fixtures/browser-v1.json").read_bytes())
BACK = "dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))"
BLOCKED = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError"); } });"""


def menu(page, name):
    return page.get_by_role("combobox", name=name)


def lobby(person, server, **options):
    return person(f"/t/{server.new_table(key := new_key())}#seat={key}", **options)


def asked_for(anna, act):
    """The table that the front page asks for. None is made, so that the page stays."""
    anna.page.route("**/api/tables", lambda route: route.abort())
    with anna.page.expect_request("**/api/tables") as request:
        act()
    anna.sees("The server cannot be reached.")
    return request.value.post_data_json


def test_a_player_of_the_first_release_finds_everything_again(person, server):
    anna = person(
        "/web/icon.svg", script=f"Object.assign(localStorage, {json.dumps(FIRST_RELEASE)})"
    )
    anna.page.route("**/mine", lambda route: route.abort())  # This server has neither table.
    anna.page.goto(server.url)
    expect(anna.page.get_by_label("A neved")).to_have_value("Dóra")
    expect(menu(anna.page, "Helyek")).to_have_value("6")
    expect(anna[".recent a"]).to_have_count(2)
    expect(anna["html"]).to_have_attribute("data-theme", "dark")
    anna.check("front-returning-hu")
    anna.page.goto(f"{server.url}/learn")
    anna.sees("2 / 8")
    anna.page.goto(f"{server.url}/adviser")
    expect(anna[".board"]).to_have_attribute("data-step", "2")
    anna.sees("Béla")


def test_two_tabs_share_their_settings_and_a_page_catches_up_after_back(person, server):
    anna = person()
    first, second = anna.page, anna.context.new_page()
    second.goto(server.url)
    menu(second, "Seats").select_option("7")
    menu(first, "Pace").select_option("fast")
    expect(menu(first, "Seats")).to_have_value("7")
    second.get_by_label("Your name").fill("Béla")
    second.get_by_role("button", name="Play with friends").click()
    expect(menu(second, "Pace")).to_have_value("fast")
    expect(menu(second, "Hands in phase 2")).to_have_value("hidden")
    expect(first.get_by_label("Your name")).to_have_value("Béla")
    expect(anna[".recent a"]).to_have_count(1)
    expect(anna[".welcome"]).to_be_hidden()

    first.evaluate("localStorage['nlk.1.bots'] = '{\"seats\": 9}'")  # A tab hears only of others'.
    first.evaluate(BACK)
    expect(menu(first, "Seats")).to_have_value("9")


def test_a_language_takes_a_press_and_is_had_even_where_storage_is_blocked(person):
    anna = person(screen=DESKTOP, script=BLOCKED)
    anna.tap("This device")
    anna.sees("storage is blocked or full")
    anna.page.evaluate("window.sameVisit = true")
    anna.button("English").press("ArrowDown")
    anna.check("preferences-blocked")
    assert anna.page.evaluate("window.sameVisit")
    anna.tap("Magyar")
    anna.tap("Játék barátokkal")
    anna.sees("Invite friends")
    anna.page.reload()  # The seat's key has stayed in the address.
    anna.sees("you · host")


def test_enter_in_the_name_field_starts_a_deal_with_the_front_pages_settings(person):
    anna = person()
    name = anna.page.get_by_label("Your name")
    name.fill("Anna")
    table = asked_for(anna, lambda: name.press("Enter"))
    assert (table["name"], table["start"], table["settings"]["tracker"]) == ("Anna", True, True)
    anna["summary"].click()
    anna.set_up(**{"House rules": "literal", "Bots’ hands": "hidden"})
    anna.page.reload()
    anna.check("front-more")
    settings = asked_for(anna, lambda: anna.tap("Play against bots"))["settings"]
    assert (settings["trick"], settings["take"], settings["tracker"]) == ("played", "lowest", False)


def test_the_main_buttons_are_in_view_on_a_small_phone_held_either_way(person):
    anna = person(locale="hu")  # Its words are the longest.
    for width, height in ((320, 568), (640, 360)):
        anna.page.set_viewport_size({"width": width, "height": height})
        expect(anna.button("Játék barátokkal")).to_be_in_viewport(ratio=1)


def test_the_lobby_offers_presets_and_three_kinds_of_hands(person, server):
    anna = lobby(person, server)
    watcher = person(anna.page.url.partition("#")[0]).page
    for hands in ("tracker", "open", "hidden"):
        anna.set_up(**{"Hands in phase 2": hands})
        expect(menu(watcher, "Hands in phase 2")).to_have_value(hands)
    anna.set_up(**{"House rules": "literal"})
    expect(menu(watcher, "A trick ends")).to_have_value("played")
    anna.set_up(**{"A taker gets": "bottom"})
    expect(menu(watcher, "House rules").locator(":checked")).to_have_text("Custom")


def test_a_new_house_rule_needs_only_the_schema_and_its_texts(person, server):
    def with_rule(route):
        source = route.fetch().text()
        source += """HOUSE_RULES.lead = SETTING_CHOICES.lead = ["any", "low"];
          DEFAULT_SETTINGS.lead = PRESETS.standard.lead = PRESETS.literal.lead = "any";"""
        route.fulfill(body=source, content_type="text/javascript")

    texts = {"setting.lead": "The lead", "lead.any": "Any card", "lead.low": "The lowest card"}
    anna = person()
    anna.page.route("**/schema.js", with_rule)
    anna.page.route("**/lang/*", lambda route: route.fulfill(json=route.fetch().json() | texts))
    anna.page.reload()
    anna["summary"].click()
    anna.set_up(**{"The lead": "low"})
    assert asked_for(anna, lambda: anna.tap("Play against bots"))["settings"]["lead"] == "low"
    anna.page.goto(f"{server.url}/adviser")
    anna["summary"].click()
    anna.set_up(**{"The lead": "low"})
    for card in ("7h", "8s", "9c", "Qd"):
        anna[f"[data-card='{card}']"].tap()
    anna.page.reload()
    with anna.page.expect_request("**/api/study") as request:
        anna.tap("Start")
    assert request.value.post_data_json["position"]["rules"]["lead"] == "low"


def test_a_double_tap_opens_a_dialog_once_and_passes_through_none(person, server):
    anna = lobby(person, server)
    held = []
    anna.page.route("**/web/rules/*", lambda route: held.append(route))
    anna.button("Rules").dblclick()
    anna.page.wait_for_timeout(100)
    (request,) = held
    request.continue_()
    anna.sees("Phase 1: collecting")
    anna.tap("Close")

    # Put the opener just where its confirmation will be.
    anna.tap("Delete the table")
    box = anna.button("Delete the table").bounding_box()
    anna.tap("Cancel")
    expect(anna["dialog"]).to_have_count(0)
    style = {"position": "fixed", "left": f"{box['x']}px", "top": f"{box['y']}px", "zIndex": 9}
    anna.button("Delete the table").evaluate("(e, style) => Object.assign(e.style, style)", style)
    anna.page.mouse.dblclick(box["x"] + 30, box["y"] + 20)
    anna.page.wait_for_timeout(500)
    expect(anna.button("Cancel")).to_be_visible()
    anna.page.mouse.click(box["x"] + 30, box["y"] + 20)
    anna.sees("The host has deleted this table.")


def test_the_reaction_tray_closes_on_escape_and_on_a_tap_that_does_nothing_else(person, server):
    anna = lobby(person, server)
    anna.tap("React")
    anna.button("Wow").press("Escape")
    expect(anna.button("Wow")).to_be_hidden()
    expect(anna.button("React")).to_be_focused()
    anna.page.keyboard.press("Enter")
    expect(anna.button("Wow")).to_be_visible()
    anna.button("Delete the table").tap()
    expect(anna.button("Wow")).to_be_hidden()
    expect(anna["dialog"]).to_have_count(0)


def test_a_shortcut_works_on_a_russian_keyboard(person):
    anna = person("/learn", screen=DESKTOP)
    expect(anna[".board[data-active]"]).to_be_visible()
    anna["body"].dispatch_event("keydown", {"key": "\N{CYRILLIC SMALL LETTER PE}", "code": "KeyG"})
    expect(anna[".board"]).to_have_attribute("data-step", "1")


def test_among_bots_keys_skip_and_undo(person, server):
    position = shedding("7c As Ah|8c 7d 8d|9c 9d Td|Tc Jd Qd").position
    record = to_text(Record.of(Deal.from_position(position), ("Anna", "B", "C", "D")))
    anna = person(screen=DESKTOP)
    replay = anna.page.request.post(f"{server.url}/api/deals", data=record).json()["replay"]
    wanted = {"key": (key := new_key()), "name": "Anna", "settings": {"level": "beginner"}}
    wanted |= {"play_on": {"replay": replay, "step": 0, "seat": 0}}
    wanted["settings"]["pace"] = "slow"
    code = anna.page.request.post(f"{server.url}/api/tables", data=wanted).json()["code"]
    sent = []
    anna.page.on("websocket", lambda socket: socket.on("framesent", lambda f: sent.append(f)))
    anna.page.goto(f"{server.url}/t/{code}#seat={key}")
    anna[".board[data-active] [data-card='7c']"].press("Enter")
    expect(anna["[data-tool=skip]"]).to_be_enabled()
    anna.page.keyboard.press("s")
    expect(anna[".board[data-active]:not([data-step='0'])"]).to_be_visible()
    anna.page.keyboard.press("u")
    expect(anna[".board[data-active]"]).to_have_attribute("data-step", "0")
    anna["[data-card=As]"].press("Enter")
    expect(anna[".board"]).not_to_have_attribute("data-step", "0")
    requests = [(m["type"], m["undos"]) for m in map(json.loads, sent) if "undos" in m]
    assert requests[:2] + requests[-2:] == [("move", 0), ("skip", 0), ("undo", 0), ("move", 1)]


def test_equal_markup_keeps_its_nodes_and_focus_but_gets_the_new_listeners(person):
    seen = person().page.evaluate("""async () => {
      const { button, choice, fill, h } = await import("/web/common/dom.js");
      const [box, heard] = [document.body.appendChild(h("div")), []];
      const show = (name, value) => fill(box,
        h("p", {}, button("Go", () => heard.push(name))),
        choice("Pick", [["a", "A"], ["b", "B"]], value, (v) => heard.push(name + v)).element);
      show("old", "a");
      const [go, pick] = box.querySelectorAll("button, select");
      go.focus();
      const changes = new MutationObserver(() => {});
      changes.observe(box, { subtree: true, childList: true, attributes: true });
      show("new", "b");
      go.click();
      pick.dispatchEvent(new Event("change"));
      return [heard, document.activeElement === go, changes.takeRecords().length];
    }""")
    assert seen == [["new", "newb"], True, 0]


@pytest.mark.parametrize(
    ("module", "words"),
    [
        (None, "The server cannot be reached."),
        ("null.property;", "Something went wrong in NLK itself."),
        ("export const show = () => null.property;", "Something went wrong in NLK itself."),
    ],
)
def test_a_page_that_fails_says_whose_fault_it_is(person, module, words):
    def serve(route):
        return route.fulfill(body=module, content_type="text/javascript")

    anna = person()
    anna.page.route("**/home.js", serve if module else lambda route: route.abort())
    anna.page.reload()
    anna.sees(words)
    assert len(anna.errors) == bool(module)
    anna.errors.clear()


@pytest.mark.parametrize("feature", ["window.HTMLDialogElement", "Object.hasOwn"])
def test_an_old_browser_is_told_so_in_three_languages(person, feature):
    anna = person(script=f"delete {feature}")
    anna.page.wait_for_load_state("networkidle")
    for words in ("too old", "túl régi", "古いため", "Safari 15.4"):
        anna.sees(words)
    anna.check("too-old")


def test_a_module_that_does_not_arrive_is_said_and_tried_again(person):
    anna = person("/web/icon.svg")
    anna.page.route("**/web/app/build.js", lambda route: route.abort(), times=1)
    anna.page.goto(anna.page.url.removesuffix("web/icon.svg"))
    anna.sees("NLK did not load")
    anna.sees("Play against bots")


def test_after_conceding_nothing_hides_the_result(person):
    anna = person()
    anna.tap("Play against bots")
    anna[".board[data-step]"].wait_for()
    for label in ("Table", "Concede", "Concede"):
        anna.page.wait_for_timeout(500)  # Sooner would be a double tap.
        anna.tap(label)
    anna.sees("You concede")
    expect(anna["dialog[open]"]).to_have_count(0)
