"""The review, its list of moves and practice say the same of one position."""

import pytest

from nlk import Deal
from nlk.review import review
from nlk.review.budget import Budget, finish
from nlk.review.comparison import first_look
from nlk.review.exercises import exercise_from
from nlk.review.exploring import DealQuestion, explore
from nlk.review.saved_answers import saved_answers
from nlk.review.weighing import weigh, work_to_weigh
from nlk.rules import parse_move
from tests.helpers import shedding

# A short search would lead the queen of spades, and a longer one the seven of hearts.
START = shedding(
    "7h Qh Qs Ac|7d 7s 8c 8d 9c Tc Jd Qd Kd Kh Ks Ad As"
    "|9h Th Jh Kc|7c 8h 8s 9d 9s Td Ts Jc Js Qc Ah"
)


def test_all_three_give_each_move_the_same_chance():
    deal = Deal.from_position(START.position).play("Qh")
    options = explore(deal, DealQuestion(0, options=True))["options"]
    listed = {option["move"]: option["chance"] for option in options}
    assert finish(exercise_from(Budget(), START, parse_move("Qh")))["chances"] == listed

    at_first = finish(first_look(Budget(), START, parse_move("Qh"), 800))
    assert str(at_first.best) != options[0]["move"]
    found = review(deal)
    [choice], best = found["choices"], options[0]
    assert (choice["better"], choice["loses"][0]) == (best["move"], best["chance"])
    assert choice["cost"] == pytest.approx(listed["Qh"] - best["chance"], abs=2e-4)
    assert saved_answers(deal, found)["0||options"]["options"] == options


def test_a_large_hand_shares_a_fixed_amount_of_work():
    hand = " ".join(rank + suit for rank in "789TJQK" for suit in "cds")
    view, budget = shedding(f"{hand}|Ac 7h|Ad 8h|As 9h"), Budget()
    finish(weigh(budget, view, view.legal_moves(), 200))
    assert budget.spent <= work_to_weigh(view, view.legal_moves(), 200) < 17 * 200
