"""The table's manners, on its state alone."""

from dataclasses import replace

import pytest

from nlk import make_bot
from nlk.server import dealing, seating
from nlk.server.duties import Clock, Task, next_duty
from nlk.server.messages import INCOMING
from nlk.server.refusals import Refused
from nlk.server.requests import obey
from nlk.server.table import Presence, Settings, Sheet, Table


def do(table, who, kind, overdue=False, **fields):
    return obey(table, who, INCOMING.validate_python({"type": kind, **fields}), overdue)


def online(table, *names):
    return seating.attend(table, Presence("here", names, 0), {"here"})


def seated(*names, **settings):
    table = Table("BCDFGH", Sheet(Settings(**settings)))
    for name in names:
        table = do(table, name, "sit", name=name)
    return online(table, *names)


def dealt(table):
    return dealing.cut(dealing.shuffle_up(table))


def played(table, until):
    while not table.is_over and not until(table.deal):
        table = dealing.play(table, make_bot("greedy").choose(table.deal.view))
    return table


def names(table):
    return [seat.name for seat in table.sheet.round.seats]


def duty(table):
    clock = Clock(grace=20)
    clock.observe(table, 0)
    return next_duty(table, clock)


def test_latecomers_and_leavers_change_the_deck_between_deals():
    table = do(dealt(seated("A", "B", "C", "D")), "E", "sit", name="E")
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
    assert (table.sheet.tally, table.sheet.past, duty(table)) == ((), (), None)
    assert do(table, "A", "start", deal=2).sheet.round.dealer == table.sheet.round.dealer


def test_a_loss_under_cover_counts_for_the_seat_and_is_marked():
    table = played(dealt(seated("A", "B")), lambda deal: deal.turn == 1)
    table = dealing.concede(dealing.play(table, table.deal.legal_moves()[0], covering=True), 1)
    assert [(s.deals, s.losses, s.covered) for s in table.sheet.tally[:2]] == [(1, 0, 0), (1, 1, 1)]


def test_drawn_deals_are_tallied_apart():
    table = played(dealt(seated("A")), lambda deal: hasattr(deal.position, "hands"))
    table = replace(
        table, deal=replace(table.deal, view=replace(table.deal.view, shedding_moves=9998))
    )
    table = played(table, lambda deal: False)
    assert (table.sheet.draws, sum(score.losses for score in table.sheet.tally)) == (1, 0)


def test_a_seated_players_name_does_not_give_their_hand():
    table = do(dealt(seated("Anna")), "stranger", "sit", name=" anna ")
    assert table.holder_of("stranger").name == "anna 2"
    assert table.seat_of(table.holder_of("stranger")) is None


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
    assert duty(table) is None
    with pytest.raises(Refused, match="paused"):
        do(table, "A", "move", deal=1, step=table.place[1], move="draw")


def test_a_person_has_two_seconds_to_cut():
    table = dealing.shuffle_up(seated("A", "B", "C", "D"))
    assert duty(table) == (2, Task.CUT)
    dealer = table.sheet.round.dealer
    with pytest.raises(Refused, match="not your turn"):
        do(table, "ABCD"[dealer], "cut", deal=1, cards=7)
    assert (
        do(table, "ABCD"[dealer - 1], "cut", deal=1, cards=7).deal.deck[0]
        == table.sheet.round.cards[7]
    )


def test_cover_comes_only_while_someone_is_waiting():
    table = played(dealt(seated("A", "B")), lambda deal: deal.turn == 1)
    assert duty(table) is None
    assert duty(online(table, "A")) == (20, Task.COVER)
    assert duty(online(table)) is None


def test_an_idle_player_can_be_covered_after_the_grace_time():
    table = played(dealt(seated("A", "B")), lambda deal: deal.turn == 0)
    with pytest.raises(Refused, match="a little longer"):
        do(table, "B", "cover", player="A")
    assert duty(do(table, "B", "cover", overdue=True, player="A")).task == Task.MOVE


def test_someone_who_stays_away_sits_out_the_next_deal():
    table = online(dealt(seated("A", "B")), "A")
    table = do(seating.cover(table, table.member("B")), "A", "concede", deal=1)
    assert "B" not in names(dealt(table))
    assert "B" in names(dealt(online(table, "A", "B")))


def test_when_only_bots_remain_the_rest_runs_fast():
    def only_bots(deal):
        return hasattr(deal.position, "hands") and not deal.position.hands[0]

    tables = (played(dealt(seated("A")), only_bots) for _ in range(100))
    assert duty(next(table for table in tables if not table.is_over)).due < 0.1
    assert duty(played(dealt(seated("A")), lambda deal: deal.turn == 1)).due > 0.3
