"""The front page: the deal to go on with, the player's tables, and the code box."""

import json

from playwright.sync_api import expect

from tests.browser.kept import call, summaries
from tests.server.harness import Client, deal_now

DEVICE_TABLES = """async (rows) => {
  const { transact, resultOf } = await import("/web/history/database.js");
  return transact(["tables"], "readwrite", ({ tables }) => {
    for (const row of rows) tables.put(row);
    return resultOf(tables.getAllKeys());
  });
}"""


def remember(visitor, *clients):
    """As the first release did: each table's code and key, and nothing else."""
    tables = json.dumps([[client.code, client.key] for client in clients])
    visitor.page.evaluate("tables => localStorage['nlk.1.tables'] = tables", tables)
    visitor.page.reload()


def concede(client):
    client.do("concede", deal=client.table["deal"]["number"])


def test_the_first_releases_tables_get_names_and_their_deals_outlast_them(person, server):
    host, bela = server.table("Béla")
    concede(bela)
    [unfinished], [never_dealt] = server.table(), server.table(start=False)
    anna = person()
    remember(anna, never_dealt, host, unfinished)
    expect(anna[".go-on"]).to_have_attribute("href", f"{server.url}/t/{unfinished.code}")
    expect(anna[".recent a"]).to_contain_text(["Unfinished", "An earlier table", "With Béla"])
    anna.check("front-returning")

    host.socket.send(json.dumps({"type": "delete", "id": 99}))
    host.until(lambda: host.heard[-1].get("final"))
    anna.page.reload()
    expect(anna[".recent a"]).to_have_count(2)
    anna[".recent button"].first.click()
    anna.button("Forget the table").press("Enter")
    expect(anna[".go-on"]).to_be_hidden()
    expect(anna[".recent a"]).to_have_count(1)

    anna.page.get_by_role("link", name="History").click()
    anna.page.get_by_role("link", name="Béla lost").click()
    expect(anna[".board"]).to_be_visible()


def test_a_reclaimed_seat_brings_that_persons_deals_back(person, server):
    host, bela = server.table("Béla")
    concede(bela)
    host.do("start", deal=2)
    deal_now([host, bela])
    concede(host)
    stranger = Client(server, host.code)
    phone = person()
    remember(phone, stranger)
    call(phone.page, "keeping", "catchUp")
    assert summaries(phone.page) == []

    stranger.do("claim", player=bela.table["you"])
    host.until(lambda: host.table["requests"])
    host.do("answer", request=host.table["requests"][0]["id"], agree=True)
    for _ in range(2):
        call(phone.page, "keeping", "keepDealsOf", host.code)
    deals = summaries(phone.page)
    assert [deal["names"][deal["seat"]] for deal in deals] == ["Béla", "Béla"]
    assert sorted(deal["names"][deal["loser"]] for deal in deals) == ["Anna", "Béla"]


def test_the_code_box_is_in_view_takes_a_message_and_keeps_the_name(person, server):
    [host] = server.table(start=False)
    bela = person(locale="hu")  # Its words are the longest.
    box = bela.page.get_by_label("Kód vagy link")
    for width, height in ((320, 568), (640, 360)):
        bela.page.set_viewport_size({"width": width, "height": height})
        expect(box).to_be_in_viewport(ratio=1)
    bela.page.get_by_label("A neved").fill("Béla")
    box.fill(f"Gyere! ({server.url}/t/{host.code}?fbclid=IwAR3x).")
    box.press("Enter")
    bela.page.wait_for_url(f"**/t/{host.code}")
    expect(bela["input[autocomplete=nickname]:visible"].first).to_have_value("Béla")


def test_only_the_latest_finished_tables_stay_on_the_device(person):
    anna = person()
    rows = [{"id": f"MYALONE{n}", "date": n, "is_live": n == 0, "people": 1} for n in range(7)]
    rows.append({"id": "MYSHARED", "date": 0, "is_live": False, "people": 3})
    anna.page.evaluate(DEVICE_TABLES, rows)
    call(anna.page, "tidying", "clearFinishedTables")
    left = anna.page.evaluate(DEVICE_TABLES, [])
    assert left == ["MYALONE0", "MYALONE4", "MYALONE5", "MYALONE6", "MYSHARED"]
