"""Each reason on a small position. Hearts are trump, and seat 0 made the choice."""

import pytest

from nlk import Card
from nlk.review import judge, review
from nlk.review.budget import Budget, finish
from nlk.review.collecting_reasons import collecting_reason
from nlk.review.every_reason import with_every_reason
from nlk.review.reason_kinds import VAGUE, Reason
from nlk.review.reasons import best_line, explain, explain_move
from nlk.review.shedding_reasons import shedding_reason
from nlk.rules import full_deck, parse_move
from tests.helpers import after, collecting, fresh_deal, played_out, shedding


def reason(kind, number=0, rival=0, card=None):
    return Reason(kind, number, rival, card and Card.parse(card))


def explained(view, better, played, cost=0.1, exact=False, chance=0):
    choice = {"step": len(view.steps), "better": better, "played": played, "loses": [chance] * 4}
    return finish(explain(Budget(), view, choice | {"cost": cost, "exact": exact}, 5000))


REST = "|7d 8d|9d Td|Jd Qd"


@pytest.mark.parametrize(
    ("hands", "table", "better", "played", "expected"),
    [
        ("7h 9c" + REST, "7c", "9c", "7h", reason("spends_trump", card="7h")),
        ("7h 9s" + REST, "7c", "take", "7h", reason("spends_trump", card="7h")),
        ("Ah 9s" + REST, "8h", "take", "Ah", reason("leaves_trump", card="8h")),
        ("7h Ah 9s" + REST, "7c", "7h", "Ah", reason("higher_trump", card="Ah")),
        ("Ac 9s" + REST, "7c 8c 9c", "Ac", "take", reason("wins_lead")),
        ("Tc 9s|Jc 7d|9d|Jd", "7c 8c", "take", "Tc", reason("gives_lead", rival=1)),
        ("Ac 9c 9s" + REST, "7c", "9c", "Ac", reason("spends_high", card="Ac")),
        ("Ac 9s" + REST, "7c", "take", "Ac", reason("spends_high", card="Ac")),
        ("9c 9s" + REST, "7c", "9c", "take", reason("takes_low", card="7c")),
        ("7c Jc" + REST, "", "7c", "Jc", reason("keeps_low", card="7c")),
        ("Ac 9s" + REST, "Kc", "Ac", "take", reason("cards", 2)),
        ("9c 9s|Ts 7d|9d|Jd", "", "9c", "9s", reason("forces_take", rival=1, card="9c")),
        ("9c 9s|Ts 7h|9d|Jd", "", "9c", "9s", reason("forces_trump", rival=1, card="9c")),
        ("Jc 7s" + REST, "Tc", "take", "Jc", reason("ranks")),
        ("Jc As" + REST, "Tc", "take", "Jc", reason("last_of_suit", card="Jc")),
        ("9c 9s" + REST, "", "9c", "9s", reason("position")),
    ],
)
def test_what_the_two_moves_do_at_once_is_named(hands, table, better, played, expected):
    start = shedding(hands, table=table)
    assert shedding_reason(start, start.play(better), start.play(played)) == expected


def test_going_out_counts_the_players_own_turns_since_the_choice():
    start = after(shedding("7c Ac Ad|8c 7s 8s|9c 9s Ts|"), "7c take 9c")
    better, played = after(start, "Ac take take Ad"), after(start, "take")
    assert shedding_reason(start, better, played) == Reason("goes_out", 2)


def test_if_both_lines_go_out_only_the_sooner_is_a_reason():
    start = shedding("Ah|8c 9c 7s|Tc Jc 7d|", table="7c")
    soon, late = after(start, "Ah"), after(start, "take 8c Tc Ah 7c")
    assert not late.position.hands[0]
    assert shedding_reason(start, soon, late) == Reason("goes_out", 1)
    assert shedding_reason(start, late, soon).kind != "goes_out"


def test_a_rival_who_goes_out_in_one_line_only_is_named():
    start = shedding("7c 7s 8s|8c|9d Td|")
    assert shedding_reason(start, after(start, "7s take"), after(start, "7c 8c")) == Reason(
        "lets_out", rival=1
    )


def test_a_trump_that_the_line_wins_counts_and_one_that_it_loses_is_not_called_saved():
    start = shedding("7c 7s|7h 7d|Ah 9d|")
    wins, plain = after(start, "7c 7h take take"), after(start, "7s take")
    assert shedding_reason(start, wins, plain) == Reason("trumps", 1)
    start = shedding("7h 9c 7s|7d 8d||", table="7c", size=3)
    used_later, regained = after(start, "9c take take 7d 7h"), after(start, "7h take take")
    assert shedding_reason(start, used_later, regained).kind != "spends_trump"


def test_a_moment_has_the_reason_its_lesson_and_both_lines():
    view = shedding("Ac|Kh Ah|Qh Jh|", table="7c", size=3)
    moment = explain_move(view, parse_move("take"), parse_move("Ac"))
    why = moment.get("detail", moment)
    assert (why["reason"], why["count"], moment["mistake"]) == ("goes_out", 1, "took")
    first_steps = [
        (moment[line][0]["kind"], moment[line][0]["card"]) for line in ("better", "played")
    ]
    assert first_steps == [("play", "Ac"), ("take", "7c")]


def test_only_a_proof_is_called_one_and_it_says_what_goes_wrong():
    view = shedding("7c Ad|8c||")
    solved = finish(explain(Budget(), view, judge(view, "7c"), 5000))
    assert (solved["reason"], solved["detail"]["reason"]) == ("solved", "goes_out")
    assert explained(view, "Ad", "7c", cost=1, exact=False)["reason"] == "goes_out"
    assert explained(view, "Ad", "7c", cost=0.5, exact=True)["reason"] == "allows_draw"
    assert explained(view, "Ad", "7c", cost=0.5, exact=True, chance=0.5)["reason"] == "misses_draw"


def with_talon(talon, tops):
    """Seat 0 is on the move. All cards but the talon and the ``tops`` lie under seat 3's top."""
    named = {*talon.split(), *tops.split("|")}
    rest = [str(card) for card in full_deck(4) if str(card) not in named]
    *others, last = tops.split("|")
    return collecting("|".join([*others, " ".join([*rest, last])]))


SIX = "7c 8c 9c 7d 8d 7s"  # Clubs become trump in half the cases, spades in a sixth, hearts never.


@pytest.mark.parametrize(
    ("talon", "tops", "drawn", "better", "played", "expected"),
    [
        (SIX, "Tc|9h|Ah|Ad", "", "draw", "give:1", reason("gives_likely_trump", 50, 1, "Tc")),
        (SIX, "Kh|Qh|Ah|Ad", "", "draw", "give:1", reason("gives_high", 0, 1, "Kh")),
        (SIX, "Th|9h|Ah|Ad", "", "draw", "give:1", reason("keep_it", 0, 1)),
        (SIX, "Th|9h|Ah|Ad", "", "give:1", "draw", reason("keeps_no_trump", 0, 1, "Th")),
        (SIX, "Ts|9h|Ah|Ad", "", "give:1", "draw", reason("keeps_unlikely_trump", 17, 1, "Ts")),
        (SIX, "Tc|9h|Ah|Ad", "", "give:1", "draw", reason("keeps_low_card", 50, 1, "Tc")),
        (SIX, "Kc|Qh|Ah|Ad", "", "give:1", "draw", reason("give_it", 0, 1)),
        (f"{SIX} Kc", "Th|Qh|Ah|Ad", "Kc", "give:1", "keep", reason("extra_draw", 0, 1, "Kc")),
        (SIX, "Kc|Qh|Qs|Ad", "", "give:1", "give:2", reason("helps_rival", 0, 2, "Kc")),
        (SIX, "Th|9h|9s|Ad", "", "give:2", "give:1", reason("spares_rival", 0, 2, "Th")),
        (SIX, "Th|9h|9s|Ad", "", "give:1", "give:2", reason("give_elsewhere", 0, 1)),
        ("7c Kc", "Th|Qh|Ah|Ad", "Kc", "give:1", "keep", reason("last_draw")),
        ("7c 8c 9c 7d Kc", "Th|Qh|Ah|Ad", "Kc", "keep", "give:1", reason("last_draw")),
    ],
)
def test_in_phase_1_the_reason_says_what_the_card_was_worth(
    talon, tops, drawn, better, played, expected
):
    position = after(with_talon(talon, tops), drawn and f"draw:{drawn}").position
    moves = parse_move(better), parse_move(played)
    assert set(moves) <= set(position.legal_moves())
    assert collecting_reason(position, *moves, [0.2, 0.1, 0.5, 0.2]) == expected


def test_every_fault_of_a_random_deal_is_explained_and_hardly_any_vaguely():
    deal = played_out(fresh_deal(), "random", stop=130)
    found = with_every_reason(deal, review(deal, nodes=100))
    faults = {choice["step"] for choice in found["choices"] if choice["grade"]}
    reasons = [moment["reason"] for moment in found["moments"] if moment["step"] in faults]
    assert len(reasons) == len(faults) > 12
    assert sum(kind in VAGUE for kind in reasons) < len(reasons) / 10


def test_a_line_stops_before_a_draw_at_the_end_or_after_three_laps():
    def length(view, first):
        return len(finish(best_line(Budget(), view, first, 5000, exact=False)).steps)

    assert length(collecting("Ah|Ks|9c|9d"), "draw") == 0
    assert length(collecting("Ah|Ks|9c|9d"), "give:1") == 1
    assert length(shedding("7c Ad|8c||"), "7c") == 2
    hands = [" ".join(rank + suit for rank in "789TJQKA") for suit in "cdhs"]
    assert length(shedding("|".join(hands)), "7c") == 12
    assert length(shedding("|".join([*hands[:2], hands[3], ""])), "7c") == 10
