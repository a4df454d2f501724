import random

import pytest

from benchmarks.intervals import both_ways, coverage, deal_by_deal, whole_decks
from nlk.arena.statistics import Sample


def decks(rng, share, players=6):
    while True:
        yield sum(rng.random() < share / players for _ in range(players))


@pytest.mark.parametrize("share", [0.03, 0.3, 1.0])
def test_the_interval_covers_the_truth_95_times_in_100(share):
    source, covered = decks(random.Random(1), share), 0
    for _ in range(600):
        sample = Sample(6)
        for _ in range(100):
            sample.add(next(source))
        low, high = sample.interval()
        covered += low <= share <= high
    assert 0.925 < covered / 600 < 0.985


@pytest.mark.parametrize("losses", [whole_decks, both_ways])
def test_it_covers_when_a_bot_seldom_loses_but_then_from_every_seat(losses):
    assert coverage(losses, share=0.4, players=9, decks=30, runs=300) > 0.94


def test_it_covers_after_the_sequential_test_has_stopped_the_run():
    assert 0.94 < coverage(deal_by_deal, 0.97, players=6, decks=2000, runs=250, gain=0.2) < 0.99


def test_with_no_losses_it_counts_decks_not_deals():
    assert Sample(4, decks=100).interval() == pytest.approx((0, 4 * 0.037), abs=0.001)


def test_a_first_loss_does_not_narrow_it():
    assert Sample(9, 60, total=1, squares=1).interval()[1] > Sample(9, 60).interval()[1]


@pytest.mark.parametrize(("share", "right"), [(1.0, "not stronger"), (0.8, "stronger")])
def test_the_sequential_test_is_seldom_wrong(share, right):
    source, verdicts = decks(random.Random(1), share), []
    for _ in range(300):
        sample = Sample(6)
        while not sample.verdict(0.2):
            sample.add(next(source))
        verdicts.append(sample.verdict(0.2))
    assert verdicts.count(right) / 300 > 0.92
