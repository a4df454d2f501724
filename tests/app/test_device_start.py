"""How the worker starts, and what a browser does in which it cannot."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.app.device import deal, my_turn, rows
from tests.helpers import wait_until
from tests.server.harness import Server

# Their dates differ at every hour of the day.
EAST, WEST = "Pacific/Kiritimati", "Pacific/Pago_Pago"

SPOIL_SNAPSHOT = """async () => {
  const name = (await caches.keys()).find((name) => name.includes("snapshot"));
  const cache = await caches.open(name);
  const [key] = await cache.keys();
  const bytes = new Uint8Array(await (await cache.match(key)).arrayBuffer());
  await cache.put(key, new Response(bytes.fill(7, 4096)));
}"""
NO_SIMD = "WebAssembly.validate = () => false"
NO_START = "Worker = class extends Worker { constructor() { super('none.js') } }"
HANGS = "Worker = class { terminate() {} }"


def slow_starts(phone):
    return sum(url.endswith("nlk.zip") for url in phone.requested)


def test_starts_from_a_snapshot_share_no_cards_and_no_date(host, new_phone, second):
    phone = new_phone(timezone_id=EAST)
    phone.keep(host.app)
    phone.make_forced_moves_by_hand()
    deal(phone, host.app)
    first_starts = slow_starts(phone)
    phone.restart(timezone_id=WEST)
    deal(phone, host.app)
    deal(phone, host.app)
    assert slow_starts(phone) == first_starts > 0
    tables = rows(phone.page, "tables")
    rounds = [table["sheet"]["round"] for table in tables]
    assert [len({one[key] for one in rounds}) for key in ("deck", "salt", "replay")] == [3, 3, 3]
    made = [
        datetime.fromtimestamp(table["date"] / 1000, ZoneInfo(zone)).date().isoformat()
        for table, zone in zip(tables, (EAST, WEST, WEST), strict=True)
    ]
    assert [one["date"] for one in rounds] == made

    step = my_turn(phone.page)
    phone.page.evaluate(SPOIL_SNAPSHOT)
    for _ in range(2):  # The first makes a new one.
        phone.page.reload()
        assert (my_turn(phone.page), slow_starts(phone)) == (step, first_starts + 1)

    host.publish(second)
    phone.keep(host.app)
    phone.tap("Use it now")
    phone.sees("Brand new")
    deal(phone, host.app)
    assert any(url.endswith(f"{second.id}/runtime/nlk.zip") for url in phone.requested)
    assert [count for name, count in phone.caches().items() if "snapshot" in name] == [1]


@pytest.mark.parametrize(
    ("script", "says"), [(NO_SIMD, "WebAssembly with SIMD"), (NO_START, "did not start")]
)
def test_without_a_server_a_browser_that_cannot_run_it_says_why(host, new_phone, script, says):
    phone = new_phone(script=script)
    phone.page.goto(host.app)
    phone.tap("Play against bots")
    expect(phone[".toast[role=alert]"]).to_contain_text(says, timeout=60_000)


def test_with_a_server_the_device_plays_only_once_it_is_seen_to_work(
    built, installed, phone, tmp_path
):
    def lives_on_device(url=None):
        deal(phone, url)
        return "/t/MY" in phone.page.url

    def trial():
        return phone.page.evaluate("JSON.parse(localStorage['nlk.1.device'] ?? '{}')")

    with Server(tmp_path / "tables", "--site", built, env=installed) as server:
        phone.keep(f"{server.url}/")
        phone.page.reload()
        wait_until(lambda: trial().get("works"), 180)
        assert lives_on_device()
        for script in (HANGS, NO_START):
            phone.restart(script=script)
            assert not lives_on_device(server.url)
        assert not trial()["works"]
