"""The review page while its review comes in. The tests stand in for the route, to set the pace."""

import json

import pytest
from playwright.sync_api import expect

from nlk import Record
from nlk.record import to_text
from nlk.review.in_parts import ReviewJob
from tests.helpers import FIXTURES, fresh_deal, played_out

NAMES = ("Anna", "Béla", "さくら", "Dóra")
SIDEWAYS = {"viewport": {"width": 740, "height": 340}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def deal():
    return played_out(fresh_deal())


@pytest.fixture(scope="module")
def answers(deal):
    """All that the route says to seat 2, in order: nothing, that seat, the luck, and the rest."""
    job, said = ReviewJob(deal, first_seat=2, nodes=200), {}
    while not job.is_whole:
        if job.parts_ready not in said:
            partial = {"partial": job.partial()} if job.parts_ready else {}
            said[job.parts_ready] = {"ahead": 0, "done": job.done} | partial
        job.step()
    return [*said.values(), job.result()]


class Reader:
    """Someone on a deal's review page, whose every request gets ``answer``."""

    def __init__(self, person, server, deal, answer, query="", **options):
        replay = server.http("/api/deals", to_text(Record.of(deal, NAMES)).encode())[1]["replay"]
        self.person, self.answer, self.asked = person(**options), answer, []
        self.person.page.route("**/review?*", self._respond)
        self.person.page.goto(f"{server.url}/d/{replay}{query}")

    def _respond(self, route):
        self.asked.append(route.request.url.partition("?")[2])
        route.fulfill(json=self.answer)


def test_my_part_shows_first_and_the_rest_moves_nothing(person, server, deal, answers):
    reader = Reader(person, server, deal, answers[0], "?seat=2")
    anna = reader.person
    anna.sees("Reviewing the deal…")
    board = anna[".board"].bounding_box()
    reader.answer = answers[1]
    anna.sees("Still to come: luck and 3 players.")
    anna.sees("さくら: luck or play?")
    assert (anna[".board"].bounding_box(), set(reader.asked)) == (board, {"seat=2"})
    expect(anna["tbody tr"].nth(0)).to_have_text("Anna………")
    anna.check("review-partial")

    anna[".entry"].first.click()
    watched = (".entry", "table", "th:nth-child(3)", ".board")
    before = anna.step, [anna[part].first.bounding_box() for part in watched]
    for reader.answer, words in ((answers[3], "to come: 2 players."), (answers[1], "2 players.")):
        with anna.page.expect_response("**/review?*"):
            anna.sees(words)  # The second is from a server that has had to begin again.
    reader.answer = answers[-1]
    expect(anna[".coming"]).to_be_hidden()
    assert before == (anna.step, [anna[part].first.bounding_box() for part in watched])
    expect(anna.page.get_by_role("combobox", name="Player")).to_have_value("2")
    expect(anna["table"]).not_to_contain_text("…")


def test_a_chosen_player_is_asked_for_and_the_page_holds_still(person, server, deal, answers):
    reader = Reader(person, server, deal, answers[2], screen=SIDEWAYS, locale="ja")
    sakura = reader.person
    sakura.sees("残り：3人分の検討")
    sakura.check("review-partial-sideways-ja")
    with sakura.page.expect_request("**/review?seat=1"):
        sakura[".notes select"].select_option("1")
    expect(sakura[".entries"].first).to_have_text("まだ検討中です…")
    sakura.page.evaluate("document.body.style.overflowAnchor = 'none'")  # As in Safari.
    sakura["table"].evaluate("table => table.scrollIntoView()")
    top = sakura["table"].bounding_box()["y"]
    reader.answer = answers[-1]
    expect(sakura[".entry"].first).to_contain_text("Béla")
    assert sakura["table"].bounding_box()["y"] == pytest.approx(top, abs=1)


def test_a_stored_review_of_version_1_shows(person, server):
    stored = json.loads((FIXTURES / "review-v1.json").read_bytes())
    anna = Reader(person, server, played_out(fresh_deal(), "random", stop=14), stored).person
    expect(anna[".entries"].first.locator(".entry")).to_have_count(3)
    anna[".entry"].first.click()
    expect(anna[".verdict"]).to_contain_text("Doubtful")
    expect(anna[".headline"]).to_contain_text("Mistakes cost")
    expect(anna[".chart:not([data-sketch])"]).to_be_visible()
