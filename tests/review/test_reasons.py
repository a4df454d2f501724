"""Each reason on a small position. Hearts are trump, and seat 0 made the choice."""

import pytest

from nlk.review import judge
from nlk.review.budget import Budget, finish
from nlk.review.reasons import Reason, best_line, explain, shedding_reason
from tests.helpers import after, collecting, shedding


def explained(view, better, played, cost=0.1, exact=False):
    choice = {"step": len(view.steps), "better": better, "played": played}
    return finish(explain(Budget(), view, choice | {"cost": cost, "exact": exact}, 5000))


@pytest.mark.parametrize(
    ("better", "played", "reason"),
    [
        ("Ac|7d|8d|9d", "Ac|||9d", Reason("lets_out", rival=1)),
        ("7h 8h 9h|7d|8d|9d", "7h|7d||9d", Reason("lets_out", rival=2)),
        ("7h 8h 9h|7d|8d|", "7h Ac Ad As|7d|8d|", Reason("trumps", 2)),
        ("7h 7c 8c|7d|8d|", "Ac|7d|8d|", Reason("trumps", 1)),
        ("Ac|7d|8d|", "7h 7c 8c|7d|8d|", Reason("cards", 2)),
        ("7h|7d||9d", "7h Ac|7d|8d|9d", Reason("cards", 1)),
        ("9c Tc|7d|8d|", "8c 9c|7d|8d|", Reason("ranks")),
        ("9c Jc|7d|8d|", "9c Tc|7d|8d|", Reason("position")),  # Only half a rank higher.
        ("8c 9c|7d|8d|", "Kc Ac|7d|8d|", Reason("position")),
        ("7c 8c 9c|7d|8d|", "7c 9c|7d|8d|", Reason("position")),
        ("Ah|7d|8d|9d", "|7d|8d|9d", Reason("position")),  # No trump is better than being out.
        ("|7d|8d|9d", "||8d|9d", Reason("position")),
    ],
)
def test_the_weightiest_difference_between_the_hands_is_named(better, played, reason):
    ends = (shedding(hands, turn=1 if hands.split("|")[1] else 3) for hands in (better, played))
    assert shedding_reason(shedding("7c|8c|9c|Tc"), *ends) == reason


def test_going_out_counts_the_players_own_turns_since_the_choice():
    start = after(shedding("7c Ac Ad|8c 7s 8s|9c 9s Ts|"), "7c take 9c")
    better, played = after(start, "Ac take take Ad"), after(start, "take")
    assert shedding_reason(start, better, played) == Reason("goes_out", 2)


def test_if_both_lines_go_out_only_the_sooner_is_a_reason():
    start = shedding("Ah|8c 9c 7s|Tc Jc 7d|", table="7c")
    soon, late = after(start, "Ah"), after(start, "take 8c Tc Ah 7c")
    assert not late.position.hands[0]
    assert shedding_reason(start, soon, late) == Reason("goes_out", 1)
    assert shedding_reason(start, late, soon) == Reason("position")


def test_a_moment_has_the_reason_and_both_lines():
    view = shedding("Ac|Kh Ah|Qh Jh|", table="7c", size=3)
    moment = explained(view, "Ac", "take")
    assert (moment["reason"], moment["count"]) == ("goes_out", 1)
    first_steps = [
        (moment[line][0]["kind"], moment[line][0]["card"]) for line in ("better", "played")
    ]
    assert first_steps == [("play", "Ac"), ("take", "7c")]


def test_only_a_proved_turn_from_escape_to_loss_is_called_solved():
    view = shedding("7c Ad|8c||")
    assert finish(explain(Budget(), view, judge(view, "7c"), 5000))["reason"] == "solved"
    assert explained(view, "Ad", "7c", cost=1, exact=False)["reason"] == "goes_out"
    assert explained(view, "Ad", "7c", cost=0.5, exact=True)["reason"] == "goes_out"


@pytest.mark.parametrize(
    ("drawn", "better", "played", "reason", "rival"),
    [
        ("draw:Tc", "keep", "give:2", "keep_it", 2),
        ("draw:Tc", "give:3", "keep", "give_it", 3),
        ("draw:Tc", "give:2", "give:3", "give_elsewhere", 2),
        ("", "draw", "give:1", "keep_it", 1),
        ("", "give:1", "draw", "give_it", 1),
    ],
)
def test_in_phase_1_the_reason_says_where_the_card_belonged(drawn, better, played, reason, rival):
    moment = explained(after(collecting("Ah|Ks|9c|9d"), drawn), better, played)
    assert (moment["reason"], moment["rival"], moment["count"]) == (reason, rival, 0)


def test_a_line_stops_before_a_draw_at_the_end_or_after_three_laps():
    def length(view, first):
        return len(finish(best_line(Budget(), view, first, 5000, exact=False)).steps)

    assert length(collecting("Ah|Ks|9c|9d"), "draw") == 0
    assert length(collecting("Ah|Ks|9c|9d"), "give:1") == 1
    assert length(shedding("7c Ad|8c||"), "7c") == 2
    hands = [" ".join(rank + suit for rank in "789TJQKA") for suit in "cdhs"]
    assert length(shedding("|".join(hands)), "7c") == 12
    assert length(shedding("|".join([*hands[:2], hands[3], ""])), "7c") == 10
