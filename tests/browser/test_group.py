"""Seats, hosts and locks in the browser. Whoever's screen does not matter is a bare client."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import DESKTOP
from tests.server.harness import Client, deal_now, new_key

# With this, a test can cut the page's line and mend it.
SWITCHABLE_NETWORK = """
  window.WebSocket = class extends WebSocket {
    constructor(url) { super(window.isCut ? url + "/cut" : url); window.line = this; }
    send(text) { if (!(window.isMute && text.includes("concede"))) super.send(text); }
  };"""

BOXES = "all => all.map(one => document.querySelector(one).getBoundingClientRect().toJSON())"

# A tap that is dated so many milliseconds, however busy the machine. Says whether it counted.
TAP_AT = """(button, time) => {
  const tap = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 });
  return button.dispatchEvent(Object.defineProperty(tap, "timeStamp", { value: time }));
}"""
PRESS_AT = """(element, time) => {
  const press = new PointerEvent("pointerdown");
  element.dispatchEvent(Object.defineProperty(press, "timeStamp", { value: time }));
  element.click();
}"""


@pytest.fixture
def phone_of(person):
    """Opens a client's seat in a browser."""
    return lambda client, **options: person(f"/t/{client.code}#seat={client.key}", **options)


def names(client):
    return [member["name"] for member in client.do("ping").table["members"]]


def sees_self(phone, name):
    expect(phone[".people li"].filter(has_text="you")).to_contain_text(name)


def test_anothers_private_link_asks_first_and_keeps_the_way_back(server, phone_of):
    anna, bela = server.table("Béla", start=False)
    phone, link = phone_of(anna), f"{server.url}/t/{anna.code}#seat={bela.key}"
    sees_self(phone, "Anna")
    phone.page.goto(link)
    phone.sees("This link leads to Béla’s seat")
    phone.tap("Stay as Anna")
    sees_self(phone, "Anna")
    assert "#" not in phone.page.url

    phone.page.goto(link)
    phone.tap("Play as Béla")
    sees_self(phone, "Béla")
    phone.tap("Go back to Anna’s seat")
    sees_self(phone, "Anna")


def test_a_dead_key_of_anothers_seat_never_costs_a_phone_its_own(server, phone_of):
    anna, bela, csilla = server.table("Béla", "Csilla", start=False)
    phone = phone_of(anna)

    def switch_to(client, name):
        sees_self(phone, "Anna")
        phone.page.goto(f"{server.url}/t/{anna.code}#seat={client.key}")
        phone.tap(f"Play as {name}")
        sees_self(phone, name)

    def sign_out(client):
        server.http(f"/api/tables/{anna.code}/key", {"key": client.key, "new_key": new_key()})

    switch_to(bela, "Béla")
    phone.tap("Go back to Anna’s seat")
    sees_self(phone, "Anna")
    sign_out(bela)
    phone.tap("Go back to Béla’s seat")
    phone.sees("That private link no longer leads to a seat.")
    expect(phone.button("Go back to Béla’s seat")).to_be_hidden()

    switch_to(csilla, "Csilla")
    sign_out(csilla)
    phone.sees("Csilla’s seat has moved to another device")
    phone.tap("Go back to Anna’s seat")
    sees_self(phone, "Anna")
    expect(phone["button:has-text('Go back')"]).to_have_count(0)
    expect(phone["form:has-text('Rename') input"]).to_have_value("Anna")


@pytest.mark.long
def test_a_move_can_sign_the_old_device_out(server, person, phone_of):
    (anna,) = server.table(start=False)
    old = phone_of(anna)
    old.tap("Move to another device")
    old.page.get_by_label("Sign this device out once the link is opened").check()
    link = old.page.get_by_role("textbox", name="Move to another device").input_value()
    new = person(link)
    sees_self(new, "Anna")
    old.sees("Your seat has moved to another device")
    old.tap("Go to the table")
    expect(old.button("I have played here before")).to_be_visible()

    new.page.goto(link)
    new.sees("That private link no longer leads to a seat.")
    sees_self(new, "Anna")


def test_nothing_that_is_tapped_offline_happens_later(server, phone_of):
    anna, bela = server.table("Béla")
    phone = phone_of(bela, script=SWITCHABLE_NETWORK)
    phone.tap("Table")
    phone.page.evaluate("isMute = true")  # The line loses it, and nobody knows yet.
    phone.confirm("Concede")
    phone.page.evaluate("isMute = false, isCut = true, line.close()")
    phone.sees("Your last tap may not have arrived")
    expect(phone["dialog[open] .offline"]).to_have_text("Reconnecting…")
    phone.confirm("Leave the table")
    phone.sees("There is no connection, so that was not done.")
    head, message, banner = phone.page.evaluate(BOXES, [".dialog-head", ".toast", ".offline"])
    assert head["bottom"] <= message["top"] < message["bottom"] <= banner["top"]

    phone.page.evaluate("isCut = false, dispatchEvent(new Event('online'))")
    expect(phone[".offline"]).to_be_hidden()
    phone.press("Sit out")  # This arrives after anything that was sent again.
    expect(phone[".people li"].filter(has_text="Béla")).to_contain_text("sitting out")
    assert names(anna) == ["Anna", "Béla"]
    assert anna.scene["result"] is None


@pytest.mark.long
def test_back_closes_one_dialog_at_a_time_and_then_leaves(server, person):
    (anna,) = server.table()
    phone = person("/learn")
    phone.page.goto(f"{server.url}/t/{anna.code}#seat={anna.key}")
    phone.tap("Table")
    phone.tap("Delete the table")
    for left in (1, 0):
        phone.page.evaluate("history.back()")
        expect(phone["dialog[open]"]).to_have_count(left)
        phone.page.wait_for_function("() => history.state.entry === 'spare'")
    expect(phone[".board"]).to_be_visible()
    phone.page.evaluate("history.back()")
    expect(phone.page).to_have_url(f"{server.url}/learn")


@pytest.mark.long
def test_a_ban_says_what_it_is_and_can_be_undone_and_a_lock_strands_nobody(
    server, person, phone_of
):
    anna, bela = server.table("Béla", start=False)
    host = phone_of(anna)
    host.tap("Options: Béla")
    host.press("Ban")
    host.sees("Béla is banned from this table, even when it is unlocked")
    host.page.get_by_role("dialog", name="Ban").get_by_role("button", name="Ban").press("Enter")
    expect(host.page.get_by_role("heading", level=1)).to_contain_text("Locked")
    expect(host[".qr"]).to_have_count(0)
    assert bela.again().first["code"] == "removed"
    host.press("Let back in: Béla")
    expect(host.button("Options: Béla")).to_be_visible()

    stranger = person(f"/t/{anna.code}")
    stranger.page.get_by_label("Your name").filter(visible=True).fill("Dóra")
    stranger.tap("I am new here")
    host.tap("No")
    stranger.sees("The host did not agree.")
    stranger.press("OK")
    stranger.press("I am new here")
    host.tap("Let them in")
    sees_self(stranger, "Dóra")
    host.press("Unlock the table")
    expect(stranger[".qr"]).to_be_visible()


def test_the_host_seats_a_program_and_hands_on_the_role_only_by_choice(server, phone_of):
    anna, bela = server.table("Béla", start=False)
    host = phone_of(anna)
    bela.do("sit_out", on=True)
    expect(host[".people li"].filter(has_text="Béla").locator("small")).to_have_text("sitting out")
    host.tap("Invite a program")
    host.press("Cancel")
    host.press("Options: Béla")
    host.press("Make them the host")
    host.sees("Béla is the host now.")
    assert names(bela) == ["Anna", "Béla"]
    bela.do("hand_on", player=anna.table["you"])
    host.sees("You are the host now.")

    host.press("Invite a program")
    host.press("Give it a seat")
    command = host.page.get_by_role("textbox", name="Invite a program").input_value()
    assert command.startswith(f'nlk connect "{host.page.url}#seat=')
    program = Client(server, anna.code, command.split("#seat=")[1].split('"')[0])
    assert program.table["you"] == program.table["members"][2]["id"]


def test_a_double_tap_does_not_undo_itself(server, phone_of):
    anna, _ = server.table("Béla", start=False)
    phone = phone_of(anna)
    phone.button("Sit out").evaluate(TAP_AT, 0)
    opposite = phone[".actions button:has-text('Deal me in')"]
    assert not opposite.evaluate(TAP_AT, 300)
    assert opposite.evaluate(TAP_AT, 1000)

    phone.press("Rules")
    dialog = phone["dialog[open]"]
    dialog.evaluate(PRESS_AT, 0)  # The finger was on its way before the dialog came.
    expect(dialog).to_be_visible()
    dialog.evaluate(PRESS_AT, 10**9)
    expect(dialog).to_have_count(0)


def test_the_tally_and_its_links_outlast_an_abandoned_deal(server, phone_of):
    anna, bela = people = server.table("Béla")
    bela.do("concede", deal=1).do("sit", name="Béluska")
    anna.do("start", deal=2)
    deal_now(people)
    anna.do("abandon", deal=2)
    phone = phone_of(anna)
    phone.sees("The deal was abandoned.")
    assert ["Béluska", "1", "1"] in phone.rows(".tally")
    expect(phone.page.get_by_role("link", name="Deal 1:")).to_be_visible()


def test_a_result_says_what_happened_and_its_figures_add_up(server, phone_of):
    anna, bela = people = server.table("Béla", seats=6)
    anna.do("abandon", deal=1).do("start", deal=2)
    deal_now(people)
    bela.do("concede", deal=2)
    phone = phone_of(anna)
    expect(phone[".result > p"]).to_have_text("Losses tonight")
    expect(phone[".past a"]).to_have_text(["Deal 1: Béla lost"])
    bela.do("sit_out", on=True)
    expect(phone[".result > p"]).to_have_text("Not in the next deal: Béla")

    phone.tap("Season and past evenings")
    assert sum(round(100 * float(row[3])) for row in phone.rows(".season")) == 100
    phone.page.keyboard.press("Escape")
    phone.press("Table")
    phone.set_up(**{"The evening ends at": 1})
    phone.sees("Somebody has that many losses already")
    phone.press("End the evening")
    expect(phone[".tally .losers li"].first).to_have_text("Béla")


@pytest.mark.long
def test_a_host_who_is_away_is_waited_for(server, person):
    code = server.new_table(new_key())
    guest = person(f"/t/{code}")
    guest.tap("I have played here before")
    guest[".choices button"].press("Enter")
    guest.sees("The host is not here just now.")
    guest.sees("started with --data or --database")
    guest.press("Never mind")
    guest["input[autocomplete=nickname]:visible"].fill("Dóra")
    guest.press("Take a seat")
    guest.sees("is away, and will deal when back.")
    expect(guest[".missing"]).to_be_empty()


def test_the_invitation_follows_the_servers_address(server, phone_of):
    (anna,) = server.table(start=False)
    host = phone_of(anna)
    host.sees("nlk serve --share")
    moved = server.http(f"/api/tables/{anna.code}/invitation")[1]
    moved |= {"link": f"https://new.example/t/{anna.code}", "reach": "everywhere"}
    host.page.route("**/invitation", lambda route: route.fulfill(json=moved))
    host.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(host.page.get_by_label("Link to this table")).to_have_value(moved["link"])
    expect(host[".reach"]).to_have_text("This link works at home and far away.")


def test_a_shared_screen_shows_no_hand_stays_awake_and_outlasts_a_lock(server, person):
    anna, bela = people = server.table("Béla", start=False, open_hands=True)
    script = "navigator.wakeLock.request = async () => (window.held = {released: false})"
    screen = person(f"/screen/{anna.code}", screen=DESKTOP, script=script)
    expect(screen[".qr"]).to_be_visible()
    screen.page.evaluate("held.released = true, document.body.click()")
    screen.page.wait_for_function("() => !held.released")
    anna.do("start", deal=1)
    deal_now(people)
    expect(screen[".felt"]).to_be_visible()
    expect(screen[".qr"]).to_be_hidden()
    expect(screen["main :is(form, input, .hand, .tracker):visible"]).to_have_count(0)

    anna.do("lock", on=True)
    screen.page.reload()
    bela.do("concede", deal=1)
    screen.sees("Béla concedes, and loses.")
    assert ["Béla", "1", "1"] in screen.rows(".tally")
    expect(screen[".qr"]).to_be_hidden()
    anna.do("lock", on=False)
    expect(screen[".qr"]).to_be_visible()
    screen.check("shared-screen")
