"""One person, one seat, one row."""

from itertools import pairwise

import pytest

from nlk.table import door, identity, seating
from nlk.table.refusals import Refused
from nlk.table.views import door_for
from tests.table.tables import agreed, dealt, do, lost_by, online, refusal, seated, seen, tonight


def test_a_claim_gives_nothing_until_the_host_agrees_and_then_the_seat_in_mid_deal():
    table = dealt(seated("A", "B", "C"))
    table = do(seating.cover(table, table.member("B")), "new", "claim", player="B")
    [request] = seen(table, "A")["requests"]
    assert (seen(table, "new")["you"], seen(table, "new")["request"]) == (None, request)
    assert seen(table, "C")["requests"] == []
    for key in ("new", "B", "C"):
        assert refusal(table, key, "answer", request=request["id"], agree=True) == "not_host"

    table = agreed(table)
    view = seen(table, "new")
    assert (view["you"], view["seat"], view["deal"]["seats"][1]["covered"]) == ("B", 1, False)
    assert do(table, "A", "answer", request=request["id"], agree=True) is table
    assert refusal(table, "B", "concede", deal=1) == "not_seated"
    assert refusal(table, "B", "sit", name="B") == "replaced"
    assert refusal(table, "B", "claim", player="B") == "replaced"


def test_the_hosts_tap_cannot_land_on_a_claim_that_was_changed_meanwhile():
    table = do(seated("A", "B"), "new", "claim", player="B")
    shown = table.sheet.requests[0].id
    table = do(do(table, "new", "claim", player="A"), "A", "answer", request=shown, agree=True)
    assert not table.member_with_key("new")


def test_a_declined_request_is_shown_to_its_maker_alone_and_old_ones_go(clock):
    table = do(seated("A", "B"), "new", "claim", player="B")
    table = do(table, "A", "answer", request=table.sheet.requests[0].id, agree=False)
    assert (seen(table, "new")["request"]["declined"], seen(table, "A")["requests"]) == (True, [])
    assert do(table, "new", "withdraw").sheet.requests == ()
    clock.now += door.REQUEST_SECONDS
    assert online(table, "A").sheet.requests == ()


def test_someone_who_left_claims_by_name_at_a_locked_table_and_keeps_their_row():
    table = lost_by(do(seated("A", "B"), "B", "sit", name="Béla"), "B")
    table = do(do(table, "B", "leave"), "A", "lock", on=True)
    assert seen(table, "A")["absent"] == [{"id": "B", "name": "Béla", "face": "B"}]
    assert "Béla" not in str(door_for(table, "new"))
    assert refusal(table, "new", "claim", name="Bea") == "no_such_person"
    table = lost_by(online(agreed(do(table, "new", "claim", name="BELA ")), "A", "B"), "new")
    assert (tonight(table), table.sheet.locked) == ({"A": (2, 0), "Béla": (2, 2)}, True)


def test_neither_a_banned_person_nor_a_program_can_be_claimed():
    table = do(seated("A", "B"), "A", "invite", key="k" * 22, name="Thrifty")
    table = do(table, "A", "remove", player="B")
    assert {refusal(table, "new", "claim", name=name) for name in ("B", "Thrifty")} == {
        "no_such_person"
    }


def test_a_stranger_can_learn_that_their_name_is_someones_before_sitting_down():
    with pytest.raises(Refused) as refused:
        do(seated("Anna"), "new", "sit", name="ANNA", unless_known=True)
    assert refused.value.details == {"player": "Anna", "name": "Anna"}
    assert do(seated("Anna"), "new", "sit", name="Hanna", unless_known=True).member("new")


def with_second_row():
    table = lost_by(seated("A", "B"), "B")
    return lost_by(online(do(table, "new", "sit", name="B"), "A", "new"), "new")


@pytest.mark.parametrize(
    "mend",
    [
        lambda table: do(table, "A", "merge", player="new", into="B"),
        lambda table: agreed(do(table, "new", "claim", player="B")),
    ],
)
def test_a_second_row_is_merged_in_mid_deal_and_the_key_in_use_goes_on(mend):
    assert tonight(with_second_row()) == {"A": (2, 0), "B": (1, 1), "B 2": (1, 1)}
    table = do(mend(dealt(with_second_row())), "new", "concede", deal=3)
    assert tonight(table) == {"A": (3, 0), "B": (3, 3)}
    assert [row.losses for row in table.sheet.tally if row.name.startswith("B ")] == []
    assert [deal.loser for deal in table.sheet.past] == ["B"] * 3
    assert [member.name for member in table.people] == ["A", "B"]
    assert refusal(table, "B", "sit", name="B") == "replaced"
    assert do(table, "A", "merge", player="new", into="B") is table


def test_two_seats_of_the_running_deal_are_merged_only_after_it():
    table = dealt(online(with_second_row(), "A", "B", "new"))
    assert refusal(table, "A", "merge", player="new", into="B") == "both_playing"
    table = do(do(table, "A", "concede", deal=3), "A", "merge", player="new", into="B")
    assert len({seat.player for seat in table.round.seats}) == 4


def test_a_host_who_merges_their_own_rows_keeps_their_key_and_role():
    table = do(seated("A", "old"), "A", "merge", player="A", into="old")
    assert seen(table, "A")["you"] == table.sheet.host == "old"


def test_a_first_key_stays_dead_however_many_follow_it():
    table, keys = seated("A"), ["A", *map(str, range(30))]
    for key, new_key in pairwise(keys):
        table = identity.change_key(table, key, new_key)
    assert identity.change_key(table, "28", "29") is table
    assert {refusal(table, key, "sit", name="A") for key in ("A", "28")} == {"replaced"}


@pytest.mark.parametrize(("key", "new_key"), [("A", "B"), ("stranger", "new"), ("stranger", "A")])
def test_only_ones_own_seat_moves_and_only_to_a_free_key(key, new_key):
    with pytest.raises(Refused):
        identity.change_key(seated("A", "B"), key, new_key)


def test_a_rename_reaches_the_tally_the_deals_and_the_seat():
    table = do(lost_by(seated("A", "B"), "B"), "B", "sit", name="Bea")
    assert tonight(table)["Bea"] == (1, 1)
    sheet = table.sheet
    assert [sheet.tally[1].name, sheet.past[0].loser, table.round.seats[1].name] == ["Bea"] * 3


def test_a_recovery_drops_the_claim_that_the_host_made_as_a_stranger():
    table = do(do(seated("A", "B"), "lost", "claim", player="A"), "new", "claim", player="B")
    table = identity.recover(table, "A", "link")
    assert [request.player for request in table.sheet.requests] == ["B"]


def test_a_face_outlasts_a_rename_and_does_not_go_with_the_old_name():
    table = do(lost_by(seated("A", "B"), "B"), "B", "sit", name="Bea")
    table = do(do(table, "B", "sit", name="Beatrix"), "new", "sit", name="B")
    info = seen(table, "A")
    for players in (info["members"], info["deal"]["seats"], info["evening"]["tally"]):
        assert [one["face"] for one in players if one["name"] == "Beatrix"] == ["B"]
    assert len({member["face"] for member in info["members"]}) == 3


def test_a_request_is_heard_only_by_the_host_or_somebody_who_can_stand_in():
    table = do(do(lost_by(seated("A", "B"), "B"), "C", "sit", name="C"), "new", "claim", player="A")
    heard = [seen(online(table, here), "new")["request"]["heard"] for here in "ABC"]
    assert heard == [True, True, False]
