"""The pace benchmark counts as it says it does."""

import pytest

from benchmarks.pace_figures import OwnMove, TimedDeal, forced_share

DEAL = TimedDeal(
    seconds=30,
    own=[
        OwnMove(step=0, forced=True, tapped=True, offered=1, made=1.5),
        OwnMove(step=1, forced=False, tapped=True, offered=1.5, made=3),
        OwnMove(step=8, forced=True, tapped=False, offered=7, made=8),
        OwnMove(step=12, forced=True, tapped=False, offered=10, made=11),
        OwnMove(step=13, forced=False, tapped=True, offered=12, made=13.5),
    ],
    moves=[],
)


def test_automatic_moves_are_waiting_and_are_not_taps():
    assert DEAL.waiting == 30 - 0.5 - 1.5 - 1.5
    assert forced_share([DEAL]) == pytest.approx(1 / 3)


def test_gaps_within_a_turn_do_not_count_as_waits():
    assert list(DEAL.waits(automatic=True)) == [8 - 3, 11 - 8]
    assert list(DEAL.waits(automatic=False)) == [12 - 3]
