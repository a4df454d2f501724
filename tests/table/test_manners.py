"""The table's manners, on its state alone."""

from dataclasses import replace

import pytest

from nlk.table import dealing, seating
from nlk.table.refusals import Refused
from nlk.table.schedule import Task
from tests.table.tables import dealt, do, due, names, online, played, seated


def test_latecomers_and_leavers_change_the_deck_between_deals():
    table = do(dealt(seated("A", "B", "C", "D")), "E", "sit", name="E")
    table = online(table, *"ABCDE")
    assert len(table.sheet.round.cards) == 32
    table = dealt(do(table, "A", "concede", deal=1))
    assert (names(table), len(table.sheet.round.cards)) == (list("ABCDE"), 36)
    table = dealt(do(do(do(table, "A", "concede", deal=2), "B", "leave"), "C", "leave"))
    assert names(table) == ["A", "D", "E", "Róka"]


def test_the_loser_deals_or_if_they_have_left_the_next_seat():
    table = do(dealt(seated("A", "B", "C")), "B", "concede", deal=1)
    for after, dealer in ((table, "B"), (do(table, "B", "leave"), "C")):
        after = dealt(after)
        assert names(after)[after.sheet.round.dealer] == dealer


def test_an_abandoned_deal_counts_for_nobody():
    table = do(dealt(seated("A")), "A", "abandon", deal=1)
    assert (table.sheet.tally, table.sheet.past, due(table)) == ((), (), None)
    assert do(table, "A", "start", deal=2).sheet.round.dealer == table.sheet.round.dealer


def test_a_loss_under_cover_counts_for_the_seat_and_is_marked():
    table = played(dealt(seated("A", "B")), lambda deal: deal.turn == 1)
    table = dealing.concede(dealing.play(table, table.deal.legal_moves()[0], covering=True), 1)
    assert [(s.deals, s.losses, s.losses_under_cover) for s in table.sheet.tally[:2]] == [
        (1, 0, 0),
        (1, 1, 1),
    ]


def test_drawn_deals_are_tallied_apart():
    table = played(dealt(seated("A")), lambda deal: hasattr(deal.position, "hands"))
    table = replace(
        table, deal=replace(table.deal, view=replace(table.deal.view, shedding_moves=9998))
    )
    table = played(table, lambda deal: False)
    assert (table.sheet.draws, sum(score.losses for score in table.sheet.tally)) == (1, 0)


def test_a_seated_players_name_does_not_give_their_hand():
    table = do(dealt(seated("Anna")), "stranger", "sit", name=" anna ")
    assert table.member_with_key("stranger").name == "anna 2"
    assert table.seat_of(table.member_with_key("stranger")) is None


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "x" * 21, "a\x1b[2J", "\u202eAnna"])
def test_a_bad_name_is_refused(name):
    with pytest.raises(Refused, match="at most 20 characters"):
        do(seated(), "key", "sit", name=name)


def test_a_tenth_player_is_refused():
    with pytest.raises(Refused, match="all nine seats"):
        seated(*"ABCDEFGHIJ")


def test_a_removed_player_cannot_walk_back_in_even_with_a_new_key():
    table = do(seated("A", "B"), "A", "remove", player="B")
    with pytest.raises(Refused, match="locked"):
        do(table, "B again", "sit", name="B")
    with pytest.raises(Refused, match="removed"):
        do(do(table, "A", "lock", on=False), "B", "sit", name="B")


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("pause", {"on": True}),
        ("lock", {"on": True}),
        ("abandon", {"deal": 1}),
        ("remove", {"player": "A"}),
    ],
)
def test_only_the_host_may(kind, fields):
    with pytest.raises(Refused, match="only the host"):
        do(dealt(seated("A", "B")), "B", kind, **fields)


def test_a_pause_stops_people_and_bots():
    table = do(
        played(dealt(seated("A", timer=10)), lambda deal: deal.turn == 0), "A", "pause", on=True
    )
    assert due(table) is None
    with pytest.raises(Refused, match="paused"):
        do(table, "A", "move", deal=1, step=table.step, move="draw")


def test_a_person_has_two_seconds_to_cut():
    table = dealing.new_round(seated("A", "B", "C", "D"))
    assert due(table) == (2, Task.CUT)
    dealer = table.sheet.round.dealer
    with pytest.raises(Refused, match="not your turn"):
        do(table, "ABCD"[dealer], "cut", deal=1, cards=7)
    assert (
        do(table, "ABCD"[dealer - 1], "cut", deal=1, cards=7).deal.deck[0]
        == table.sheet.round.cards[7]
    )


def test_cover_comes_only_while_someone_is_waiting():
    table = played(dealt(seated("A", "B")), lambda deal: deal.turn == 1)
    assert due(table) is None
    assert due(online(table, "A")) == (20, Task.COVER)
    assert due(online(table)) is None


def test_an_idle_player_can_be_covered_after_the_grace_time():
    table = played(dealt(seated("A", "B")), lambda deal: deal.turn == 0)
    with pytest.raises(Refused, match="a little longer"):
        do(table, "B", "cover", player="A")
    assert due(do(table, "B", "cover", overdue=True, player="A")).task == Task.MOVE


def test_someone_who_stays_away_sits_out_the_next_deal():
    table = online(dealt(seated("A", "B")), "A")
    table = do(seating.cover(table, table.member("B")), "A", "concede", deal=1)
    assert "B" not in names(dealt(table))
    assert "B" in names(dealt(online(table, "A", "B")))
