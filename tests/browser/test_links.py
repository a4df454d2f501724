"""Links as chat apps leave them. tests/client/links.test.js has the many kinds."""

from playwright.sync_api import expect

from tests.helpers import FIXTURES


def test_a_mangled_link_leads_where_the_clean_one_does(server, person):
    [anna] = server.table(start=False)
    table = f"{server.url}/t/{anna.code}"
    replay = server.http("/api/deals", (FIXTURES / "record-v1.nlk").read_bytes())[1]["replay"]

    phone = person(f"/t/{anna.code.lower()})。?fbclid=IwAR0")
    expect(phone.button("Take a seat")).to_be_visible()
    expect(phone.page).to_have_url(table)

    phone.page.goto(f"{server.url}/d/{replay}_./?seat=2).")
    expect(phone[".board"]).to_be_visible()
    expect(phone.page).to_have_url(f"{server.url}/d/{replay}?seat=2")

    laptop = person("/")
    box = laptop["input[autocapitalize=characters]"]
    box.fill(f"My seat (https://old.trycloudflare.com/t/{anna.code}?fbclid=x#seat={anna.key}).")
    box.press("Enter")
    expect(laptop.page).to_have_url(table)
    laptop.sees("Anna")
    expect(laptop.button("Take a seat")).to_be_hidden()
