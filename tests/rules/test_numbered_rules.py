"""Each rule of the manual, on the smallest position that shows it."""

import random
from dataclasses import replace

import pytest

from nlk import Card, Deal, Match
from nlk.rules import BadSetup, Ending, Result, Suit, cut, full_deck, shuffle
from tests.helpers import after, cards, collecting, fresh_deal, legal, shedding


@pytest.mark.parametrize(("players", "size", "lowest"), [(4, 32, 7), (5, 36, 6), (9, 52, 2)])
def test_1_each_player_adds_a_rank(players, size, lowest):
    deck = full_deck(players)
    assert (len(set(deck)), min(deck).rank) == (size, lowest)


@pytest.mark.parametrize("players", [3, 10])
def test_1_needs_four_to_nine_players(players):
    with pytest.raises(BadSetup, match="4 to 9 players"):
        Deal.shuffled(players)


def test_2_aces_are_high_and_turns_go_to_the_next_seat():
    assert "Ac" in legal(shedding("Ac|7d|8d|9d", table="Kc"))
    assert shedding("7d|8d|9d|7c Ac", turn=3).play("7c").turn == 0


def test_3_chance_picks_the_first_dealer_and_then_the_loser_deals():
    assert {Match(4).next_deal(random.Random(seed)).dealer for seed in range(40)} == {0, 1, 2, 3}
    match = Match(4).add(fresh_deal(dealer=0).concede(2))
    assert match.next_deal().dealer == 2
    with pytest.raises(BadSetup, match="seat 2 must deal"):
        match.add(fresh_deal(dealer=1))


def test_4_shuffle_and_cut():
    deck = shuffle(4, random.Random(1))
    assert deck != full_deck(4)
    assert tuple(sorted(deck)) == full_deck(4)
    assert cut(cards("7c 8c 9c"), 1) == cards("8c 9c 7c")
    assert cut(deck, 0) == deck


def test_5_the_dealers_right_gets_the_first_card_and_begins():
    deal = Deal.from_deck(4, cards("7c 8c 9c Tc Ah"), dealer=1)
    assert deal.position.stacks == (cards("9c"), cards("Tc"), cards("7c"), cards("8c"))
    assert deal.turn == 2
    assert deal.play("draw").position.drawn == Card.parse("Ah")


def test_6_a_card_fits_one_rank_lower_in_any_suit():
    assert legal(collecting("9h|8c|9s|Td")) == {"give:1", "draw"}


def test_6_the_lowest_rank_of_the_deck_fits_an_ace():
    assert "give:1" in legal(collecting("7h|Ac|9s|Td"))
    assert "give:1" not in legal(collecting("7h|Ac|9s|Td|Jd"))
    assert "give:1" in legal(collecting("6h|Ac|9s|Td|Jd"))


def test_6_nothing_fits_an_empty_stack():
    assert legal(collecting("7h||9s|Td")) == {"draw"}


def test_7_you_may_give_your_whole_stack():
    view = after(collecting("Th 9h|8c|Qs|Ad"), "give:1 give:1")
    assert view.position.stacks[:2] == ((), cards("8c 9h Th"))
    assert (view.turn, legal(view)) == (0, {"draw"})


def test_8_keeping_ends_the_turn_and_giving_forces_a_draw():
    view = collecting("9h|8c|Qs|Ad").play("draw:Kc")
    assert legal(view) == {"give:2", "keep"}
    assert view.play("keep").turn == 1
    assert legal(view.play("give:2")) == {"draw"}  # 9♥ fits 8♣, but the stack stays as it is.


def test_9_and_10_the_last_card_is_kept_names_trump_and_its_drawer_leads():
    rest = " ".join(str(c) for c in full_deck(4) if str(c) not in ("7c", "8c", "9c", "9d"))
    view = collecting(f"{rest}|7c|8c|9c", turn=1).play("draw:9d")
    assert (view.position.trump, view.turn) == (Suit.DIAMONDS, 1)
    assert view.position.hands[2] == set(cards("8c"))
    assert legal(view) == {"7c", "9d"}


def test_11_beat_with_a_higher_card_or_a_trump_or_take():
    assert legal(shedding("9c Jc As 7h|7d|8d|9d", table="Tc")) == {"Jc", "7h", "take"}
    assert legal(shedding("9h Jh As|7d|8d|9d", table="Th")) == {"Jh", "take"}
    assert legal(shedding("7c|7d|8d|9d", table="Ac")) == {"take"}


@pytest.mark.parametrize(
    ("take", "table", "left"),
    [("bottom", "Kc 7h", "7h"), ("lowest", "Kc 7h", "Kc"), ("lowest", "7c 7h", "7h")],
)
def test_11_which_card_is_taken(take, table, left):
    view = shedding("As|7d|8d|9d", table=table, take=take).play("take")
    assert view.position.table == cards(left)


def test_12_a_full_trick_is_set_aside_and_its_last_player_leads():
    view = shedding("Tc As|7d|8d|9d", table="7c 8c 9c").play("Tc")
    assert (view.position.table, view.turn) == ((), 0)
    assert view.steps[-1].set_aside == cards("7c 8c 9c Tc")


@pytest.mark.parametrize(("trick", "left"), [("table", "8c 9c Tc"), ("played", "")])
def test_12_whether_a_taken_card_counts(trick, left):
    view = shedding("Tc As|7d|8d|9d", table="8c 9c", played=3, trick=trick).play("Tc")
    assert view.position.table == cards(left)


def test_13_after_the_only_card_is_taken_the_next_player_leads():
    view = shedding("As|7d|8d|", table="7c", size=4).play("take")
    assert (view.turn, view.position.trick_size, view.position.played) == (1, 3, 0)


def test_14_a_player_who_is_out_is_skipped_even_for_the_lead():
    view = shedding("Tc|7d|8d|9d", table="7c 8c 9c").play("Tc")
    assert view.steps[-1].went_out
    assert (view.turn, view.position.trick_size) == (1, 3)


def test_14_you_may_face_your_own_card():
    view = after(shedding("Tc Ac|8d||", table="7c 8c", size=4), "Tc take")
    assert legal(view) == {"Ac", "take"}


def test_15_the_last_holder_loses_in_mid_trick():
    view = shedding("7c|Ac||").play("7c")
    assert view.result == Result(Ending.LAST_HOLDER, (1,))
    assert legal(view) == set()


def circling():
    """Three holders who pass cards round until the position is restored."""
    return shedding("7c As|Ad|Ks Qs|"), "7c take Ks take " * 3


def test_16_the_third_repetition_is_a_draw_shared_by_the_holders():
    view, round_trip = circling()
    view = after(view, round_trip)
    assert (view.repetitions, view.result) == (2, None)
    view = after(view, round_trip)
    assert view.result == Result(Ending.REPETITION, (0, 1, 2))
    assert (view.result.loser, view.result.share(0), view.result.share(3)) == (None, 1 / 3, 0)


def test_16_played_is_part_of_the_position_only_under_that_house_rule():
    for trick, same in (("table", True), ("played", False)):
        one, other = (shedding("As|7d|8d|9d", "7c", played=n, trick=trick) for n in (1, 2))
        assert (one.position.repetition_key == other.position.repetition_key) == same


def test_16_ten_thousand_moves_are_a_draw_unless_the_last_one_loses():
    view = replace(shedding("7c 8c|Ac||"), shedding_moves=9_998).play("7c")
    assert view.result is None
    assert view.play("take").result.ending == Ending.MOVE_LIMIT
    assert view.play("Ac").result.loser == 0


def test_16_after_a_draw_the_same_dealer_deals_again():
    deal = fresh_deal(dealer=3)
    drawn = replace(deal, view=replace(deal.view, result=Result(Ending.REPETITION, (0, 1))))
    match = Match(4).add(drawn)
    assert (match.next_dealer, match.draws, match.losses) == (3, 1, (0, 0, 0, 0))
