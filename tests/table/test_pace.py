"""How long bots wait."""

from nlk.table import schedule, seating
from tests.helpers import shedding
from tests.table.tables import after, at, dealt, due, online, played, seated

HANDS = "7c 7d As|8c 8d 7s|9c 9d|Tc Td"


def wait(table):
    return due(table).due


def test_what_changes_ones_prospects_gets_more_time_than_any_routine_move():
    start = at(shedding(HANDS))
    routine = max(wait(after(start, moves)) for moves in ("7c", "7c 8c", "7c 8c take"))
    trick = after(start, "7c 8c 9c Tc")
    someone_out = after(at(shedding("7c 7d|8c|9c 9d|Tc Td")), "7c 8c")
    tables = (played(dealt(seated("A")), lambda d: hasattr(d.position, "trump")) for _ in range(99))
    trump = next(table for table in tables if table.deal.turn != 0)
    assert 0 < 2 * routine < wait(trick) < wait(someone_out) < wait(trump)


def test_going_out_has_its_moment_and_then_the_rest_runs_fast():
    out = after(at(shedding("7c|8c 8d|9c|Tc Td")), "7c")
    assert wait(out) > 0.5
    assert [wait(after(out, moves)) < 0.1 for moves in ("8c", "8c 9c")] == [True, True]


def test_bots_who_are_alone_move_a_few_at_once_and_stop_for_one_who_goes_out():
    def again(table, moves):
        return schedule.moves_again(table, after(table, moves))

    alone = after(at(shedding("7c|8c 8d|9c|Tc Td")), "7c")
    assert [again(alone, moves) for moves in ("8c", "8c 9c")] == [True, False]
    assert [again(alone, moves) for moves in ("8c take Tc", "8c take Tc take")] == [True, False]
    assert not again(after(at(shedding(HANDS)), "7c"), "8c")


def test_someone_who_watches_a_bot_cover_them_can_still_follow():
    table = at(shedding(HANDS), "B")
    table = after(seating.cover(table, table.member("A")), "7c take")
    table = seating.leave(table, table.member("B"))
    assert wait(online(table, "A")) > 0.1 > wait(online(table, "watcher"))


def test_the_wait_does_not_tell_whether_a_bots_move_is_forced():
    forced, free = (
        after(at(shedding(f"7c 7d|8c 8d|{hand}|Tc"), "B"), "7c 8c") for hand in ("7s", "9c")
    )
    assert [len(table.deal.legal_moves()) for table in (forced, free)] == [1, 2]
    assert wait(forced) == wait(free)


def test_each_pace_is_quicker_than_the_one_before():
    paces = ("slow", "normal", "fast", "instant")
    slow, normal, fast, instant = (wait(after(at(shedding(HANDS), pace=p), "7c")) for p in paces)
    assert slow > normal > fast > instant == 0
