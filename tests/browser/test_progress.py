"""The progress page and the exercises, on a made-up past."""

import re

from playwright.sync_api import expect

from tests.browser.past import JUDGED, control_for, deals_of, keep, own_deal, tries

EXERCISE = JUDGED["judgement"]["exercises"][0]


def test_the_progress_page_claims_no_more_than_unhelped_deals_show(person):
    anna = person("/progress")
    anna.sees("See your skill apart from your luck")
    helps = [{"hints": True}, {"undos": 1}, {"from_position": True}]
    helped = [
        deal for at, how in enumerate(helps, 1) for deal in deals_of("expert", 30, 100 * at, **how)
    ]
    keep(anna.page, deals_of("beginner", 1))
    expect(anna[".headed .estimate"]).to_have_text(re.compile(r"^[\d.]+ $"))
    anna.sees("losses are mostly luck")
    expect(anna[".estimate small"].filter(has_text="to")).to_have_count(0)
    keep(anna.page, [*deals_of("beginner", 5), *helped])
    anna.sees("Too early to name your level")
    anna.sees("Lost 1 of 5.")
    keep(anna.page, [*deals_of("beginner", 60), *helped])
    anna.sees("You play like Beginner")
    expect(anna[".trend circle"]).to_have_count(6)
    anna.check("progress")
    anna.page.get_by_role("combobox", name="Deals").select_option("helped")
    anna.sees("Lost 12 of 60.")
    expect(anna.page.get_by_text("You play like")).to_have_count(0)


def test_an_exercise_comes_back_on_the_players_own_days_until_it_is_learned(person):
    anna = person("/lessons", timezone_id="Asia/Tokyo")
    keep(anna.page, [own_deal(0)], [EXERCISE])

    def answer(moment, move, outcome):
        anna.page.clock.set_fixed_time(moment)
        anna.page.reload()
        anna.sees("Find a better one.")
        anna[control_for(move)].press("Enter")
        anna.sees(outcome)
        anna.button("Next").press("Enter")
        anna.sees("Done for today")

    anna.page.get_by_role("link", name="Practice").click()
    anna.page.wait_for_url("**/practice")
    answer("2031-03-01T14:58:00Z", EXERCISE["played"], "comes back tomorrow")
    answer("2031-03-01T15:02:00Z", EXERCISE["right"][0], "comes back in 3 days")
    answer("2031-03-05T03:00:00Z", EXERCISE["right"][0], "comes back in 7 days")
    answer("2031-03-12T03:00:00Z", EXERCISE["right"][0], "Learned: this one")
    assert [day for day, _ in tries(anna.page)[0]][:2] == ["2031-03-01", "2031-03-02"]


def test_any_move_as_good_as_the_best_counts_with_no_network(person):
    anna = person("/practice")
    anna.sees("Nothing to practise yet")
    scene, [best] = EXERCISE["scene"], EXERCISE["right"]
    damaged = EXERCISE | {"scene": {}}
    tied = EXERCISE | {"right": [best, EXERCISE["played"]]}
    keep(anna.page, [own_deal(0)], [damaged, tied])
    anna.sees("Find a better one.")
    anna.context.set_offline(True)
    illegal = next(card for card in scene["piles"][0]["hand"] if card not in scene["legal"])
    anna[control_for(illegal)].press("Enter")
    anna.sees("The rules do not allow that move here.")
    anna[control_for(EXERCISE["played"])].press("Enter")
    anna.sees("Right!")
    anna.sees("Your hand:")
    anna.sees("You made the same move in the deal.")
    anna.check("exercise")
    anna.context.set_offline(False)
    assert [[right for _, right in one] for one in tries(anna.page)] == [[], [True]]
