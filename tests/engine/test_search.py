import pickle
from dataclasses import replace
from itertools import count
from statistics import fmean

import pytest

from nlk import Card, Deal, Limits, View, make_bot
from nlk.bots import LEVELS
from nlk.engine.loading import ready_backend
from nlk.rules import Draw, Suit
from tests.helpers import ALL_RULES, after, collecting, fresh_deal, played_out, shedding


def analyse(view, nodes, ms=None, playing=False):
    return ready_backend().search(view, nodes, ms, None, playing)


@pytest.mark.parametrize("name", LEVELS)
@pytest.mark.parametrize(("players", "rules"), list(zip((4, 5, 6, 9), ALL_RULES, strict=True)))
def test_every_level_plays_whole_deals(name, players, rules):
    deal, bot = fresh_deal(players, rules=rules), make_bot(name)
    while not deal.result:
        deal = deal.play(bot.choose(deal.view, Limits(nodes=30)))
    assert deal.view.shedding_moves < 3000


@pytest.mark.parametrize("moves", [0, 9, 30, 70, 90, 110])
def test_a_node_budget_repeats_exactly_whatever_came_before(moves):
    view, other = (played_out(fresh_deal(5, seed), stop=moves).view for seed in (1, 2))
    first = analyse(view, 700)
    analyse(other, 900)
    assert analyse(view, 700) == first
    assert first.move in view.legal_moves()
    assert sum(first.losses) == pytest.approx(1, abs=1e-4)
    assert first.nodes < 700 + 250


def test_a_draw_is_worth_the_mean_over_the_whole_talon():
    view = collecting("7h|Ks Ad|9c|Qd", must_draw=True)
    each = [analyse(view.play(Draw(c)), 0).losses for c in view.position.talon]
    mine = [losses[0] for losses in each]
    assert max(mine) - min(mine) > 0.02
    mean = [fmean(of_seat) for of_seat in zip(*each, strict=True)]
    assert analyse(view, 0).losses == pytest.approx(mean, abs=1e-5)


def test_nothing_that_a_bot_is_given_depends_on_the_talons_order():
    deck = fresh_deal().deck
    orders = (deck, deck[:20] + deck[20:][::-1])
    deals = [played_out(Deal.from_deck(4, order, dealer=0), stop=12) for order in orders]
    assert deals[0].talon != deals[1].talon
    # Equality would skip the view's private fields, and a pickle has everything.
    assert pickle.dumps(deals[0].view) == pickle.dumps(deals[1].view)


def test_it_stops_when_the_clock_says_so(monkeypatch):
    ticks = count()
    monkeypatch.setattr("nlk.engine.driver.analysis.time.perf_counter", lambda: next(ticks) / 1000)
    analysis = analyse(played_out(fresh_deal(6), stop=120).view, None, ms=10)
    assert next(ticks) <= 12
    assert 100 < analysis.nodes < 1000


def test_a_player_stops_thinking_once_one_move_is_far_ahead():
    view = shedding("Ah|7c 8d|9c 7s 8s|Tc Js", table="7d")  # The ace goes out.
    full, quick = (analyse(view, 3000, playing=playing) for playing in (False, True))
    assert str(quick.move) == str(full.move) == "Ah"
    assert quick.nodes < 1500 < 3000 <= full.nodes


def test_a_solved_ending_is_played_exactly():
    # The cheapest lead, 7♣, lets the other player go out.
    analysis = analyse(shedding("7c Ad|8c||"), 100)
    assert (str(analysis.move), analysis.losses, analysis.exact) == ("Ad", (0, 1, 0, 0), True)


def test_it_knows_the_repetition_rule():
    view = after(shedding("7c As|Ad|Ks Qs|"), "7c take Ks take " * 5 + "7c take Ks")
    assert [str(move) for move in view.legal_moves()] == ["take"]
    assert analyse(view, 50).losses == pytest.approx((1 / 3, 1 / 3, 1 / 3, 0))
    assert analyse(View.at(view.position), 50).losses[0] != pytest.approx(1 / 3)


def test_seats_plain_suits_and_missing_ranks_make_no_difference():
    def losses(position):
        return analyse(View.at(position), 0).losses

    def changed(position, change):
        hands = tuple(frozenset(map(change, hand)) for hand in position.hands)
        return replace(position, hands=hands, table=tuple(map(change, position.table)))

    position = shedding("7c 9d Jh|8c Td 7h|9c 7s|Tc 8s Jd", table="7d").position
    usual, swap = losses(position), {Suit.CLUBS: Suit.DIAMONDS, Suit.DIAMONDS: Suit.CLUBS}
    swapped = changed(position, lambda card: Card(card.rank, swap.get(card.suit, card.suit)))
    raised = changed(position, lambda card: Card(card.rank + 3 * (card.rank > 8), card.suit))
    turned = losses(replace(position, hands=position.hands[-1:] + position.hands[:-1], turn=1))
    for same in (losses(swapped), losses(raised), turned[1:] + turned[:1]):
        assert same == pytest.approx(usual, abs=1e-5)
    assert losses(replace(position, trump=Suit.CLUBS)) != pytest.approx(usual, abs=0.01)
