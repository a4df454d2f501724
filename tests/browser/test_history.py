"""The history: its page, its file, its size, and the judging in the background."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.kept import (
    HISTORY_FILE,
    HOUR,
    NOON,
    call,
    choose_file,
    keep,
    keep_many,
    kept_deal,
    summaries,
    unjudged,
)

TOTALS = {"phases": [{"count": 3, "cost": 0.03}, {"count": 7, "cost": 0.2}], "kinds": {}}
JUDGEMENT = {"version": 1, "network": "0" * 12, "totals": TOTALS, "exercises": []}

# Counts the rows that come out of IndexedDB, by shelf. A count walks its whole range too.
COUNT_READS = """window.reads = {};
for (const kind of [IDBObjectStore, IDBIndex]) {
  for (const name of ["get", "getAll", "getAllKeys", "count", "openCursor", "openKeyCursor"]) {
    const original = kind.prototype[name];
    kind.prototype[name] = function (...given) {
      const [request, shelf] = [original.apply(this, given), (this.objectStore ?? this).name];
      request.addEventListener("success", () => {
        const rows = name === "count" ? request.result : [request.result ?? []].flat().length;
        if (rows) reads[shelf] = (reads[shelf] ?? 0) + rows;
      });
      return request;
    };
  }
}"""
# As a browser does it: the transaction is aborted, and its error says why.
FILL_UP = """() => {
  const put = IDBObjectStore.prototype.put;
  let room = 3;
  IDBObjectStore.prototype.put = function (row) {
    if (room--) return put.call(this, row);
    IDBObjectStore.prototype.put = put;
    const full = new DOMException("", "QuotaExceededError");
    Object.defineProperty(this.transaction, "error", { value: full });
    this.transaction.abort();
  };
}"""
BLOCKED = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); };"


def test_deals_are_listed_by_the_players_own_days_and_found_again_after_back(person):
    anna = person("/history", timezone_id="Asia/Tokyo")
    anna.sees("No deals yet.")
    named = {"names": ["Anna", "<b>Béla</b>", "C", "D"], "bots": [None] * 4, "loser": 1}
    late = kept_deal(99, **named, ended=NOON + 4 * HOUR)  # Still the 14th for the server.
    keep(anna.page, [late, *map(kept_deal, range(25))])
    rows = anna[".listing a"]
    expect(rows).to_have_count(20)
    expect(anna[".days h2"]).to_contain_text(["15 March", "14 March"])
    expect(rows.first).to_contain_text("<b>Béla</b> lost 01:00")
    anna.check("history")
    anna.tap("Show earlier deals")
    expect(rows).to_have_count(26)

    anna.page.get_by_label("Search by name or table").fill("bela")
    expect(rows).to_have_count(1)
    rows.click()  # The server has never had this deal.
    expect(anna[".board"]).to_be_visible()
    anna.page.go_back()
    expect(anna.page.get_by_label("Search by name or table")).to_have_value("bela")
    anna.tap("Delete the deal: 01:00")
    anna.button("Delete the deal").press("Enter")
    anna.sees("No deal matches.")
    assert call(anna.page, "store", "missingOf", [late["id"], "another"]) == ["another"]


def test_the_page_reads_as_little_of_many_deals_as_of_few(person):
    anna, reads = person("/history", script=COUNT_READS), []
    for count in (50, 300):
        keep_many(anna.page, count)
        anna.page.reload()
        expect(anna[".listing a"]).to_have_count(20)
        call(anna.page, "judging", "judgeWaitingDeals")
        reads.append(anna.page.evaluate("reads"))
    assert reads == [{"deals": 21}] * 2


def test_a_file_imports_whole_or_not_at_all_and_never_twice(person):
    anna, data = person("/history"), HISTORY_FILE.read_bytes()
    anna.sees("No deals yet.")
    choose_file(anna.page, data.replace(b'"seat":1', b'"seat":11'))
    anna.sees("Deal 2 in this file is damaged, at “seat”. Your history is as it was.")
    anna.page.evaluate(FILL_UP)
    choose_file(anna.page, data)
    anna.sees("storage is full")
    assert summaries(anna.page) == []

    choose_file(anna.page, data)
    anna.sees("2 deals added.")
    elsewhere = json.loads(data)
    later = {"at": NOON + 99 * HOUR, "day": "2026-03-18", "right": True}
    [earlier], elsewhere["exercises"][0]["tries"] = elsewhere["exercises"][0]["tries"], [later]
    choose_file(anna.page, json.dumps(elsewhere).encode("utf-16"))
    anna.sees("0 deals added. Already here: 2.")
    with anna.page.expect_download() as download:
        anna.tap("Export")
    elsewhere["exercises"][0]["tries"] = [earlier, later]
    assert json.loads(Path(download.value.path()).read_bytes()) == elsewhere


def test_blocked_storage_is_said_plainly(person):
    anna = person("/history", script=BLOCKED)
    anna.sees("This browser does not let NLK store anything, so it keeps no history.")
    expect(anna.page.get_by_text("No deals yet.")).to_be_hidden()


def test_two_tabs_judge_a_deal_once_and_another_goes_on_if_that_one_closes(person, server):
    anna = person()  # A newcomer's front page judges nothing by itself.
    anna.context.clock.set_fixed_time(NOON / 1000)
    first = anna.context.new_page()
    first.route("**/api/judgements", lambda _route: None)  # It gets no answer.
    keep(anna.page, [unjudged(0)])
    with first.expect_request("**/api/judgements"):
        first.goto(f"{server.url}/history")
    anna.context.route("**/api/judgements", lambda route: route.fulfill(json=JUDGEMENT))
    call(anna.page, "judging", "judgeWaitingDeals")
    assert "totals" not in summaries(anna.page)[0]

    first.close()
    anna.context.clock.set_fixed_time(NOON / 1000 + 11)
    anna.page.goto(f"{server.url}/history")
    anna.sees("Cost a choice: 2.3 points")


def test_a_deal_that_cannot_be_judged_waits_and_holds_up_no_other(person):
    anna = person()
    anna.context.clock.set_fixed_time(NOON / 1000)
    anna.page.route("**/api/judgements", lambda route: route.abort())
    keep(anna.page, [unjudged(0, seat=1), unjudged(1)])
    call(anna.page, "judging", "judgeWaitingDeals")
    assert [deal.get("failures") for deal in summaries(anna.page)] == [None, None]

    def judge(route):
        is_bad = route.request.post_data_json["seat"] == 1
        answer = {"code": "review_failed", "details": {}} if is_bad else JUDGEMENT
        route.fulfill(status=503 if is_bad else 200, json=answer)

    anna.page.route("**/api/judgements", judge)
    call(anna.page, "judging", "judgeWaitingDeals")
    good, bad = summaries(anna.page)
    assert (good["totals"], "judge_at" in good) == (TOTALS, False)
    assert (bad["failures"], bad["judge_at"]) == (1, NOON + 10_000)
