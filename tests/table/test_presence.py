"""Who is dealt in, who may come in, who is the host, and whose moves are a bot's."""

from dataclasses import replace

import pytest

from nlk.table import dealing, door, schedule, seating
from nlk.table.codes import screen_key
from nlk.table.schedule import Task
from nlk.table.state import Presence
from nlk.table.views import Timing, state_for
from tests.table.tables import (
    agreed,
    dealt,
    do,
    due,
    here,
    lost_by,
    names,
    online,
    played,
    refusal,
    seated,
    seen,
    tonight,
)

TIMING = Timing(0, 20)


def test_someone_who_closed_the_tab_between_deals_is_neither_dealt_in_nor_covered():
    table = dealt(online(lost_by(seated("A", "B"), "A"), "A"))
    assert "B" not in names(table)
    assert not seen(table, "A")["members"][1]["covered"]


def test_a_deal_of_which_someone_saw_no_card_does_not_count_for_them():
    table = dealing.cut(online(dealing.new_round(seated("A", "B")), "A"))
    assert tonight(dealing.concede(table, 1)) == {"A": (1, 0)}
    assert "B" not in [row.player for row in dealing.concede(table, 1).sheet.tally]
    came_and_went = online(online(table, "A", "B"), "A")
    assert tonight(dealing.concede(came_and_went, 1))["B"] == (1, 1)


def test_sitting_out_keeps_the_place_and_lasts_one_evening_at_most(clock):
    table = do(seated("A", "B", "C"), "B", "sit_out", on=True)
    assert refusal(table, "B", "sit_out", on=True, player="C") == "not_host"
    table = lost_by(do(table, "A", "sit_out", on=True, player="C"), "A")
    shown = seen(table, "A")["members"][1]
    assert (shown["sitting_out"], shown["covered"], list(tonight(table))) == (True, False, ["A"])
    assert refusal(do(table, "A", "sit_out", on=True), "A", "start", deal=2) == "nobody_to_deal"
    assert names(dealt(do(table, "B", "return")))[:3] == ["A", "B", "Róka"]
    clock.now += 86400
    assert names(dealt(online(table, *"ABC")))[:3] == ["A", "B", "C"]


def test_an_invited_program_that_never_comes_is_waited_for_once_and_not_charged():
    table = lost_by(do(seated("A"), "A", "invite", key="k" * 22, name="Thrifty"), "A")
    assert ("Thrifty" in names(table), list(tonight(table))) == (True, ["A"])
    assert "Thrifty" not in names(dealt(table))


def test_a_ban_is_undone_with_the_place_and_the_row():
    table = do(lost_by(seated("A", "B", "C"), "B"), "A", "remove", player="B")
    assert [seen(table, key)["banned"] for key in "AC"] == [[{"id": "B", "name": "B"}], []]
    table = do(table, "A", "unban", player="B")
    assert (tonight(lost_by(table, "B"))["B"], table.sheet.locked) == ((2, 2), True)


def test_a_dismissed_player_is_not_banned():
    table = do(lost_by(seated("A", "B"), "B"), "A", "dismiss", player="B")
    assert not table.member("B")
    assert tonight(lost_by(do(table, "B", "sit", name="B"), "B"))["B"] == (2, 2)


@pytest.mark.parametrize(("kind", "fields"), [("lock", {"on": True}), ("remove", {"player": "B"})])
def test_a_lock_lets_its_watchers_come_back_but_not_sit_down_unasked(kind, fields):
    watched = Presence("here", ("A", "B"), 1, watcher_keys=("granny",))
    table = do(seating.attend(seated("A", "B"), watched, bool), "A", kind, **fields)
    assert [door.may_watch(table, key) for key in ("granny", "stranger")] == [True, False]
    assert refusal(table, "granny", "sit", name="Granny") == "locked"
    assert agreed(do(table, "granny", "knock", name="Granny")).member("granny")


def test_a_screen_is_let_in_by_the_host_and_has_no_seat_and_no_hand():
    screen = screen_key("A")
    table = do(do(seated("A", "B", open_hands=True), "A", "lock", on=True), screen, "knock")
    assert not door.may_watch(table, screen)
    table = agreed(table)
    assert door.may_watch(table, screen)
    for kind, fields in (("sit", {"name": "TV"}), ("claim", {"player": "B"})):
        assert refusal(do(table, "A", "lock", on=False), screen, kind, **fields) == "not_seated"
    table = played(dealt(table), lambda deal: hasattr(deal.position, "hands"))
    for moment in (table, dealing.concede(table, 0)):
        scene = state_for(moment, screen, TIMING)["scene"]
        assert ([pile["hand"] for pile in scene["piles"]], scene["legal"]) == ([None] * 4, [])


def test_a_screen_left_on_does_not_let_the_timer_play_the_deal_out():
    table = played(dealt(seated("A", timer=10)), lambda deal: deal.turn == 0)
    assert due(seating.attend(table, Presence("here", (), 1), bool)).task == Task.MOVE
    assert due(seating.attend(table, Presence("here", (), 1, screens=1), bool)) is None


def test_the_host_keeps_the_role_while_nobody_needs_them():
    assert due(online(seated("A", "B"), "B")) is None
    assert due(online(lost_by(seated("A", "B"), "A"), "B")) is None


def test_a_regular_stands_in_to_answer_a_claim_until_the_host_is_back():
    table = do(online(lost_by(seated("A", "B"), "A"), "B"), "new", "claim", player="A")
    assert due(table) == (20, Task.STAND_IN)
    table = schedule.perform(table, Task.STAND_IN)
    assert (seen(table, "B")["host"], seen(table, "B")["stands_in_for"]) == ("B", "A")
    assert refusal(table, "B", "remove", player="A") == "not_host"
    sheet = online(agreed(table, host="B"), "A", "B").sheet
    assert (sheet.host, sheet.absent_host) == ("A", None)


def test_a_stranger_cannot_become_the_host_by_playing_while_the_group_is_away():
    table = online(do(lost_by(seated("A", "B"), "A"), "X", "sit", name="X"), "X")
    assert due(do(lost_by(table, "X"), "X again", "claim", player="A")) is None


def test_the_role_is_handed_on_for_good():
    table = do(seated("A", "B"), "A", "hand_on", player="B")
    assert do(table, "A", "hand_on", player="B") is table
    assert online(table, "A").sheet.host == "B"
    assert refusal(table, "A", "hand_on", player="A") == "not_host"


def test_a_move_of_the_turn_timer_is_a_bots_on_the_screen_in_the_tally_and_in_the_record():
    idle = played(dealt(seated("A", "B", timer=10)), lambda deal: deal.turn == 1)
    assert due(idle) == (10, Task.MOVE)
    table = schedule.play_bot_move(idle, idle.deal.legal_moves()[0])
    assert state_for(table, "A", TIMING, idle)["timed_out"] == [table.step]
    table = dealing.concede(played(table, lambda deal: len(deal.view.steps) > 50), 1)
    assert table.events[0].record.bot_moves == {0: (idle.step,)}
    assert table.sheet.tally[1].losses_under_cover == 1
    assert seen(table, "A")["evening"]["tally"][-1]["covered"] == 1


def test_a_record_says_who_had_hints():
    table = played(dealt(seated("A", "B", hints=True)), lambda deal: deal.turn == 1)
    assert dealing.concede(table, 0).events[0].record.hints == {}
    table = do(table, "B", "hint", **here(table))
    assert dealing.concede(table, 0).events[0].record.hints == {0: (1,)}


def test_a_bots_move_that_was_taken_back_is_no_longer_marked():
    table = played(dealt(seated("A")), lambda deal: deal.turn == 0)
    table = dealing.play(table, table.deal.legal_moves()[0], covering=True)
    table = do(replace(table, choices=(table.step - 1,)), "A", "undo", **here(table))
    table = played(table, lambda deal: len(deal.view.steps) > 30)
    assert table.round.bot_moves(table.deal) == ()
