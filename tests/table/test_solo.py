"""Undo, skip and playing out, for one player among bots."""

import pytest

from nlk.record import parse_record, to_text
from nlk.table import dealing, schedule, solo
from nlk.table.events import DealEnded
from nlk.table.refusals import Refused
from nlk.table.views import Timing, state_for
from tests.helpers import shedding
from tests.table.tables import after, at, dealt, do, due, here, played, seated

# A chooses a lead, and then can only take.
HANDS = "7c 7d|8c 8d|Ac 9d|Tc Td"


def undo(table):
    return do(table, "A", "undo", **here(table))


def shown(table, last_sent=None, key="A"):
    return state_for(table, key, Timing(0, 20), last_sent)


def test_undo_goes_back_past_forced_moves_to_the_latest_choice():
    start = at(shedding(HANDS))
    table = after(start, "7c 8c Ac take take")
    assert undo(table).deal == start.deal
    assert [shown(one)["can_undo"] for one in (start, table, undo(table))] == [False, True, False]
    assert not shown(table, key="a watcher")["can_undo"]
    with pytest.raises(Refused, match="no choice of yours"):
        undo(undo(table))


def test_undo_keeps_the_sealed_deck_and_marks_the_deal():
    def two_choices(deal):
        return hasattr(deal.position, "trump") and len(deal.view.steps) > 90

    tables = (played(dealt(seated("A")), two_choices) for _ in range(99))
    table = next(table for table in tables if len(table.choices) > 1 and not table.is_over)
    back = undo(undo(table))
    assert back.step == table.choices[-2]
    again = played(back, lambda deal: len(deal.view.steps) == table.step)
    assert (again.deal, again.round.hash) == (table.deal, table.round.hash)

    over = played(again, lambda deal: False)
    [ended] = [event for event in over.events if isinstance(event, DealEnded)]
    assert (shown(over)["table"]["deal"]["undos"], over.sheet.past[0].undos) == (2, 2)
    record = parse_record(to_text(ended.record))
    assert (record.seals[0].hash, record.undos) == (table.round.hash, {0: 2})
    with pytest.raises(Refused, match="moved on"):
        undo(over)


def test_a_resent_move_never_lands_after_an_undo():
    start = at(shedding(HANDS))
    sent = here(start) | {"move": "7c"}
    back = undo(do(start, "A", "move", **sent))
    assert back.step == sent["step"]
    for stale in (sent, {"deal": 1, "step": 0, "move": "7c"}):
        with pytest.raises(Refused, match="moved on"):
            do(back, "A", "move", **stale)
    assert do(back, "A", "move", **here(back), move="7d").step == 1


def test_a_resent_undo_takes_back_nothing_more():
    table = after(at(shedding("7c Jc 9s|8c 8d 7s|9c 9d|Tc Td")), "7c 8c take take Jc")
    once = undo(table)
    assert shown(once)["can_undo"]
    assert do(once, "A", "undo", **here(table)) is once


def test_after_an_undo_a_viewer_gets_the_log_anew():
    table = after(at(shedding("7c Jc|8c 8d|9c 9d|Tc Td", turn=3)), "Tc Jc take")
    assert [step["card"] for step in shown(undo(table), last_sent=table)["steps"]] == ["Tc"]


@pytest.mark.parametrize("kind", ["undo", "skip", "play_out"])
def test_among_people_there_is_none_of_this(kind):
    table = after(at(shedding(HANDS), "B"), "7c 8c")
    assert not shown(table)["can_undo"]
    with pytest.raises(Refused, match="only for one player among bots"):
        do(table, "A", kind, proved=True, **here(table))


def test_a_skip_lasts_until_my_turn():
    waiting = after(at(shedding(HANDS)), "7c")
    skipping = do(waiting, "A", "skip", **here(waiting))
    assert [due(after(skipping, moves)).due for moves in ("", "8c", "8c Ac")] == [0, 0, 0]
    later = after(skipping, "8c Ac take take")
    assert due(later).due > 0
    assert do(later, "A", "skip", **here(waiting)) is later


def test_once_i_am_out_a_skip_lasts_until_the_end():
    out = after(at(shedding("7c|8c 8d 7s|9c 9d|Tc Td")), "7c")
    table, waits = do(out, "A", "skip", **here(out)), []
    while not table.is_over:
        waits.append(due(table).due)
        table = dealing.play(table, table.deal.legal_moves()[0])
    assert len(waits) > 4
    assert set(waits) == {0}


def test_a_proved_ending_is_played_out_to_its_proved_end():
    start = at(shedding("7c Ad|8c||"))  # Only the ace saves A.
    assert solo.is_proved(start.deal.view)
    with pytest.raises(Refused, match="not proved"):
        do(start, "A", "play_out", **here(start))
    table = do(start, "A", "play_out", proved=True, **here(start))
    assert shown(table)["table"]["deal"]["playing_out"]
    while not table.is_over:
        assert due(table).task is schedule.Task.MOVE
        view = table.deal.view
        move = solo.solvers_move(view) if solo.is_solvers_turn(table) else view.legal_moves()[0]
        table = schedule.play_bot_move(table, move)
    assert (table.deal.result.loser, table.round.covered_seats) == (1, ())


def test_undo_takes_back_playing_out_with_the_solvers_moves():
    start = at(shedding("7c Ad Kd|8c 9c||"))
    table = after(do(start, "A", "play_out", proved=True, **here(start)), "Ad take Kd")
    back = undo(table)
    assert (back.deal, solo.is_playing_out(back), due(back)) == (start.deal, False, None)


@pytest.mark.parametrize(
    "view",
    [shedding(HANDS), shedding("Qh 9c|7h||", table="Kc Th", size=4, played=2, take="lowest")],
    ids=["four holders", "perfect play circles"],
)
def test_an_ending_with_no_certain_loser_is_not_proved(view):
    assert not solo.is_proved(view)
