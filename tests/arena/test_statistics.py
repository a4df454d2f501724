import random

import pytest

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
        covered += sample.interval[0] <= share <= sample.interval[1]
    assert 0.925 < covered / 600 < 0.985


def test_no_losses_still_leaves_a_margin():
    sample = Sample(4, decks=100)
    assert sample.interval == pytest.approx((0, 0.038), abs=0.001)


@pytest.mark.parametrize(("share", "right"), [(1.0, "not stronger"), (0.8, "stronger")])
def test_the_sequential_test_is_seldom_wrong(share, right):
    source, verdicts = decks(random.Random(1), share), []
    for _ in range(300):
        sample = Sample(6)
        while not sample.verdict(0.2):
            sample.add(next(source))
        verdicts.append(sample.verdict(0.2))
    assert verdicts.count(right) / 300 > 0.92
