"""What a scene remembers of the moves before it."""

from nlk.display import scene, steps_after
from tests.helpers import after, collecting, shedding


def last_moves(view):
    return [
        (last := pile["last"]) and (last["kind"], last["card"]) for pile in scene(view)["piles"]
    ]


def test_each_seats_last_move_stays_until_its_next():
    view = after(shedding("7c 8d|9c 7d|Ad 8s|As 9s"), "7c 9c take")
    assert last_moves(view) == [("play", "7c"), ("play", "9c"), ("take", "7c"), None]
    assert last_moves(after(view, "take 8d")) == [
        ("play", "8d"),
        ("play", "9c"),
        ("take", "7c"),
        ("take", "9c"),
    ]


def test_phase_2_begins_with_no_last_moves():
    view = collecting("7c|8c|9c|Tc")
    while scene(view)["phase"] == 1:
        before, view = view, view.play("keep" if view.position.drawn else draw_any(view))
    assert all(last_moves(before))
    assert last_moves(view) == [None] * 4


def draw_any(view):
    return f"draw:{min(view.position.talon)}"


def test_a_trick_says_who_played_each_card_also_once_it_is_set_aside():
    view = after(shedding("9c Ac 7d|Tc 8d|Jc 9d|Qc Td", table="8c", turn=0), "9c Tc")
    assert scene(view)["trick_seats"] == [None, 0, 1]
    view = after(view, "take Qc Ac")
    [completing] = steps_after(view, 4)
    assert completing["set_aside"] == ["9c", "Tc", "Qc", "Ac"]
    assert completing["set_aside_seats"] == [0, 1, 3, 0]


def test_a_card_that_was_taken_and_played_again_belongs_to_its_last_player():
    view = after(shedding("7c 7d 7s|8d 9d||"), "7c take 7d 8d 7c")
    assert (scene(view)["trick"], scene(view)["trick_seats"]) == (["7c"], [1])


def test_seats_are_listed_in_their_order_of_going_out():
    view = after(shedding("9c|7d 8d|7c|8c", turn=2), "7c 8c 9c")
    assert scene(view)["out"] == [2, 3, 0]


def test_only_shown_seats_have_their_stack_listed():
    piles = scene(collecting("7h 8s|Ks Ad|9c|Qd"), [0])["piles"]
    assert [pile["stack"] for pile in piles] == [["7h", "8s"], None, None, None]
    assert piles[1]["top"] == "Ad"


def test_the_tracker_has_the_cards_set_aside_and_the_latest_takes_that_are_still_held():
    view = shedding("7c 8c 9c Tc 7d As Ks|8d 9s||")
    view = after(view, "7c take 8c take 9c take Tc take")
    assert scene(view)["tracker"]["took"] == [[], ["Tc", "9c", "8c"], [], []]
    tracker = scene(after(view, "7d 8d Tc"))["tracker"]
    assert tracker["took"][1] == ["9c", "8c", "7c"]
    assert {"7d", "8d"} < set(tracker["set_aside"])
    assert len(tracker["set_aside"]) == 32 - 7
    assert scene(view, tracker=False)["tracker"] is None
