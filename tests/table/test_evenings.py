"""Evenings, seasons and their standings."""

import csv
import io

import pytest
from pydantic_core import to_json

from nlk.languages import LANGUAGES, Words
from nlk.table import dealing, standings
from nlk.table.evenings import IDLE_SECONDS
from nlk.table.events import EveningEnded
from nlk.table.results import Evening, Row
from nlk.table.season_csv import to_csv
from tests.table.tables import agreed, dealt, do, lost_by, online, refusal, seated, seen, tonight

WEEK = 7 * 86400


def season(table, number=1):
    """What storage would have kept is still among the table's events."""
    stored = [event.evening for event in table.events if isinstance(event, EveningEnded)]
    return standings.standings(table, standings.of_season(table, stored, number))


def test_an_evening_outlasts_a_break_and_ends_by_itself_overnight(clock):
    table, began = lost_by(seated("A", "B"), "A"), clock.now
    clock.now += IDLE_SECONDS - 1
    table = lost_by(online(table, "A", "B"), "B")
    assert tonight(table) == {"A": (2, 1), "B": (2, 1)}
    clock.now += WEEK
    last_week = seen(online(table, "A"), "A")["evening"]
    assert (last_week["ending"], last_week["ended"]) == ("idle", began + IDLE_SECONDS - 1)
    assert seen(dealt(table), "A")["evening"] is None
    assert tonight(lost_by(table, "B")) == {"A": (1, 0), "B": (1, 1)}


def test_a_deal_that_is_finished_a_week_later_counts_for_that_evening(clock):
    table = dealt(lost_by(seated("A", "B"), "A"))
    clock.now += WEEK
    table = do(table, "B", "concede", deal=2)
    assert [deal.evening for deal in table.sheet.past] == [1, 2]


def test_an_evening_played_to_a_number_of_losses_ends_with_a_result():
    table = lost_by(do(seated(*"ABCD"), "A", "play_to", losses=2), "A", "B")
    assert seen(table, "A")["evening"]["ended"] is None
    table = lost_by(table, "A")
    result = seen(table, "B")["evening"]
    assert (result["ending"], result["losers"], result["winners"]) == ("target", ["A"], ["C", "D"])
    following = seen(lost_by(table, "C"), "A")["evening"]
    assert (following["number"], following["deals"], following["play_to"]) == (2, 1, 2)


def ending(table):
    evening = seen(table, "A")["evening"]
    return evening["ending"], evening["play_to"], evening["losers"]


def test_joining_two_rows_can_reach_the_target():
    table = lost_by(do(seated("A", "B", "B2"), "A", "play_to", losses=2), "B", "B2")
    merged = do(table, "A", "merge", player="B2", into="B")
    claimed = agreed(do(table, "B2", "claim", player="B"))
    assert ending(merged) == ending(claimed) == ("target", 2, ["B"])


def test_a_target_that_is_set_too_low_ends_the_evening():
    table = lost_by(seated("A", "B"), "B", "B")
    assert ending(do(table, "A", "play_to", losses=3)) == (None, 3, [])
    assert ending(do(table, "A", "play_to", losses=1)) == ("target", 1, ["B"])


def test_a_target_that_is_reached_in_mid_deal_waits_for_the_deal_however_it_ends():
    table = do(dealt(lost_by(seated("A", "B"), "B", "B")), "A", "play_to", losses=2)
    assert ending(table)[0] is None
    conceded, abandoned = (do(table, "A", kind, deal=3) for kind in ("concede", "abandon"))
    assert ending(conceded) == ending(abandoned) == ("target", 2, ["B"])
    assert tonight(conceded)["A"] == (3, 1)


@pytest.mark.parametrize(("loser", "losses"), [(0, 1), (1, 0)])
def test_fair_shares_add_up_to_the_losses_when_somebody_never_saw_the_deal(loser, losses):
    table = dealing.cut(online(dealing.new_round(seated(*"ABCD")), *"ACD"))
    rows = season(dealing.concede(table, loser))
    assert sum(row["losses"] for row in rows) == losses
    assert sum(row["fair"] for row in rows) == pytest.approx(losses, abs=0.001)


def test_everyone_is_told_who_will_miss_the_next_deal():
    table = do(online(lost_by(seated(*"ABCD"), "A"), *"ABC"), "B", "sit_out", on=True)
    assert seen(table, "C")["left_out"] == ["B", "D"]


def test_a_resent_end_or_new_season_does_not_land_on_the_next():
    table = lost_by(do(lost_by(seated("A"), "A"), "A", "end_evening", evening=1), "A")
    assert do(table, "A", "end_evening", evening=1) is table
    table = do(table, "A", "new_season", season=2)
    assert do(table, "A", "new_season", season=2) is table
    table = lost_by(table, "A")
    assert [season(table, number)[-1]["losses"] for number in (1, 2)] == [2, 1]


def test_standings_go_by_losses_against_fair_share_and_not_by_losses():
    table = online(seated(*"ABCDEFGH"), *"ABCD")
    table = lost_by(table, "A", "A", "B", "B", "C", "C", "D", "D")
    table = lost_by(online(do(table, "A", "end_evening", evening=1), *"ABCDEFGH"), "H")
    rows = {row["name"]: row for row in season(table)}
    assert [rows["A"][key] for key in ("evenings", "losses", "fair")] == [2, 2, 2.125]
    assert (list(rows)[-1], rows["H"]["losses"], rows["H"]["share"]) == ("H", 1, 8)
    assert sum(row["fair"] for row in rows.values()) == 9


def test_nobody_falls_out_of_a_long_season_and_the_state_stops_growing(clock):
    table, sizes = seated("A"), []
    for week in range(90):
        guest = f"Guest {week:02}"
        table = online(do(table, guest, "sit", name=guest), "A", guest)
        table = do(lost_by(table, guest), guest, "leave")
        clock.now += WEEK
        sizes.append(len(to_json(seen(table, "A"))))
    assert sizes[-1] == sizes[-15]
    assert sum(row["losses"] == 1 for row in season(table)) == 90
    assert do(table, "new", "claim", name="Guest 00").sheet.requests


def test_a_table_has_a_name_if_its_host_gives_it_one():
    table = do(seated("A", "B"), "A", "name_table", name=" Sunday\tcards ")
    assert seen(table, "B")["name"] == "Sunday cards"
    assert do(table, "A", "name_table", name="").sheet.name == ""
    assert refusal(table, "A", "name_table", name="x" * 41) == "bad_table_name"


def cell_for(name):
    evening = Evening(1, 1, 0, 0, rows=(Row("id", name, deals=1),))
    data = to_csv(seated(), [evening], 1)
    assert data.startswith(b"\xef\xbb\xbf")
    of_season, of_evening = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert of_season["name"] == of_evening["name"]
    return of_season["name"]


@pytest.mark.parametrize(
    "name", ["=1+1", "+36", "-A1", "@SUM(A1)", "＝A1", "\u200b=A1", "007", "1/2", "TRUE", "May 5"]
)
def test_a_name_that_a_spreadsheet_would_convert_stays_text(name):
    assert cell_for(name) == f"'{name}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_spreadsheet_speaks_its_readers_language(language):
    table, words = lost_by(seated("A"), "A"), Words(language)
    data = to_csv(table, [table.sheet.evening], 1, language)
    row = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))[-5]
    assert len(row) == 11
    cells = [row[words(key)] for key in ("csv.evening", "player", "csv.bot", "losses")]
    assert cells == [words("csv.all"), "A", words("csv.no"), "1"]


def test_the_count_of_evenings_is_not_headed_by_the_title_of_their_list():
    headings = to_csv(seated(), [], 1, "ja").decode("utf-8-sig").split(",")
    assert headings[5] == '"参加回数"'


def test_other_names_are_exported_as_they_are():
    for name in ("Béla 2", "さくら", 'A, "B"', "🦊"):
        assert cell_for(name) == name
    assert cell_for("a;=A1") == "a;'=A1"
