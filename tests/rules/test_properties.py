import copy
import pickle
import random
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlk import Deal, IllegalMove
from nlk.rules import Collecting, Draw, Give, Keep, Take, full_deck
from nlk.rules.persistent import PersistentCounter, PersistentList
from tests.helpers import fresh_deal, fresh_deals, played_out


def all_cards(position, set_aside):
    if isinstance(position, Collecting):
        return [*chain(*position.stacks), *position.talon, *filter(None, [position.drawn])]
    return [*chain(*position.hands), *position.table, *set_aside]


@given(fresh_deals, st.integers(0, 10**6))
@settings(max_examples=15)
def test_random_play_ends_with_no_card_lost_or_doubled(deal, seed):
    rng, set_aside, deck = random.Random(seed), [], list(full_deck(deal.position.players))
    for _ in range(11_000):
        if deal.result:
            break
        deal = deal.play(rng.choice(deal.legal_moves()))
        set_aside += deal.view.steps[-1].set_aside
        assert sorted(all_cards(deal.position, set_aside)) == deck
        deal.position.check()
        if deal.view.steps[-1].began_shedding:
            assert all(deal.position.hands)
    assert deal.result
    assert deal.result.losers == tuple(deal.position.holders)


@given(fresh_deals, st.integers(0, 300))
def test_exactly_the_listed_moves_are_accepted_and_none_changes_the_deal(deal, moves):
    deal = played_out(deal, "random", stop=moves)
    before = copy.deepcopy(deal)
    for move in (Draw(), Keep(), Take(), *map(Give, range(-1, 10)), *full_deck(9)):
        if move in deal.legal_moves():
            assert len(deal.play(move).view.steps) == len(deal.view.steps) + 1
        else:
            with pytest.raises(IllegalMove):
                deal.play(move)
    assert deal == before


@given(fresh_deals, st.integers(0, 150))
def test_rewinding_gives_the_earlier_deal(deal, moves):
    assert played_out(deal).rewind(moves) == played_out(deal, stop=moves)


def test_the_view_is_the_same_whatever_the_talons_order():
    deal = played_out(fresh_deal(), stop=10)
    drawn = sum(isinstance(step.move, Draw) for step in deal.view.steps)
    other = Deal.from_deck(4, deal.deck[: 4 + drawn], dealer=deal.dealer).with_talon_shuffled()
    other = played_out(other, stop=10)
    assert other.talon != deal.talon
    assert other.view == deal.view
    assert pickle.loads(pickle.dumps(deal.view)) == other.view


@given(st.lists(st.integers(0, 5), max_size=200))
def test_the_persistent_containers_act_like_a_list(items):
    trail, counter = PersistentList(), PersistentCounter()
    for i, item in enumerate(items):
        trail = trail.appended(item)
        counter.add(item)  # A branch that is dropped must leave no trace.
        counter, count = counter.add(item)
        assert count == items[: i + 1].count(item)
    assert list(trail) == trail[:] == items
    assert trail[-70:] == items[-70:]
    assert pickle.loads(pickle.dumps(counter)).add(0)[1] == items.count(0) + 1
