import pickle

import pytest

from nlk import Deal, IllegalMove
from nlk.rules import Refusal
from tests.helpers import after, cards, collecting, shedding

START = collecting("9h|8c|Qs|")
CASES = [
    (shedding("7c|||"), "7c", "deal_over", "the deal is over"),
    (START, "take", "still_collecting", "only once the talon is gone"),
    (shedding("7c|8c||"), "keep", "collecting_over", "the talon is gone"),
    (START, "keep", "nothing_to_keep", "no drawn card"),
    (START.play("draw:Kc"), "draw:7c", "keep_or_give", "first keep or give K♣"),
    (after(START, "draw:Kc give:2"), "give:1", "must_draw", "you must draw again"),
    (START.play("give:1"), "give:1", "nothing_to_give", "your stack is empty"),
    (START, "give:4", "no_such_seat", "there is no seat 4"),
    (START, "give:0", "own_stack", "to yourself"),
    (START, "give:3", "empty_stack", "nothing fits an empty stack"),
    (START, "give:2", "does_not_fit", "9♥ does not fit on Q♠"),
    (START, "draw", "unnamed_draw", "say which card"),
    (START, "draw:2c", "not_in_talon", "2♣ is not in the talon"),
    (
        Deal.from_position(START.position, cards("Ac")),
        "draw:Tc",
        "not_next_card",
        "10♣ is not the talon's next card",
    ),
    (shedding("7c|8c||"), "8c", "not_in_hand", "you do not hold 8♣"),
    (shedding("9c|8c||", table="Jc"), "9c", "does_not_beat", "9♣ does not beat J♣"),
    (shedding("7c|8c||"), "take", "nothing_to_take", "lead a card"),
]


@pytest.mark.parametrize(("game", "move", "code", "words"), CASES, ids=[c[2] for c in CASES])
def test_a_refusal_has_a_code_and_a_players_words(game, move, code, words):
    with pytest.raises(IllegalMove) as refusal:
        game.play(move)
    assert refusal.value.code == code
    assert words in str(refusal.value)
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


def test_a_player_who_is_out_cannot_concede():
    with pytest.raises(IllegalMove, match="seat 2 is already out"):
        shedding("7c|8c||").concede(2)


def test_every_code_is_covered_here():
    assert {case[2] for case in CASES} | {"already_out"} == set(Refusal)
