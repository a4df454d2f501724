import random
from dataclasses import replace

import pytest

from nlk import Deal, Limits
from nlk.arena.workers import InProcess
from nlk.engine.network.weights import load_weights
from nlk.training.gate import Trial, hold_trial
from nlk.training.habits import GREEDY
from nlk.training.league import Member
from nlk.training.match import Searcher, losses_among
from tests.helpers import played_out

STRONG = load_weights()
# It prefers whatever the strong one thinks worst.
WEAK = replace(STRONG, arrays=STRONG.arrays | {"out": -STRONG.arrays["out"]})


def trial_of(differences):
    trial = Trial()
    for deck in differences:
        trial.add(deck)
    return trial


def test_a_gain_at_small_tables_does_not_excuse_a_loss_at_nine_seats():
    gains = [(-1, -1, 0), (-1, 0, 0), (0, -1, 0), (0, 0, 0), (0, 0, 0)] * 40
    assert trial_of(gains).verdict == "stronger"
    mixed = trial_of(gains + [(-1, -1, 1)] * 20)
    assert mixed.overall.mean < 0.5
    assert mixed.verdict == "not stronger"


def test_few_decks_decide_nothing():
    assert trial_of([(-1, -1, -1)] * 5).verdict == "undecided"


def test_a_trial_finds_a_weak_network_weaker_at_every_size():
    trial = hold_trial(WEAK, STRONG, [Member("skilled", STRONG)], "test", 8, InProcess())
    assert [size for size, sample in trial.by_size.items() if sample.mean > 2] == [4, 6, 9]


def test_both_networks_get_the_same_luck():
    trial = hold_trial(STRONG, STRONG, [Member("greedy", STRONG, GREEDY)], "test", 3, InProcess())
    assert (trial.overall.decks, trial.overall.mean, trial.overall.variance) == (3, 1, 0)


@pytest.mark.parametrize(
    ("player", "bot"),
    [
        (Member("greedy", STRONG, GREEDY), "greedy"),
        (Searcher(STRONG, Limits(nodes=0)), "skilled"),
    ],
)
def test_a_match_has_the_results_of_the_same_bots_in_a_whole_deal(player, bot):
    decks, expected = [f"deck {number}" for number in range(20)], []
    for deck in decks:
        rng = random.Random(deck)
        deal = Deal.shuffled(4, rng)
        expected.append(played_out(deal, bot).result.share(rng.randrange(4)))
    assert losses_among(player, player, 4, decks) == expected
    assert 0 < sum(expected) < len(decks)
