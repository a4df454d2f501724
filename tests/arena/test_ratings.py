import math
from collections import Counter
from itertools import combinations, islice

import pytest

from benchmarks.ratings import trial
from nlk.arena.lineups import balanced_lineups
from nlk.arena.ratings import Fit
from nlk.arena.results import Outcome

FIELDS = [(2, 4), (3, 4), (4, 4), (3, 9), (5, 4), (11, 6)]


def schedule(bots, players, decks):
    return list(islice(balanced_lineups(bots, players, seed=0), decks))


@pytest.mark.parametrize(("bots", "players"), FIELDS)
def test_in_each_deck_every_bot_has_every_seat_once(bots, players):
    for lineups in schedule(bots, players, 3):
        assert [sorted(seat) for seat in zip(*lineups, strict=True)] == [[*range(bots)]] * players
        for lineup in lineups:
            assert len(set(lineup)) == min(bots, players)


@pytest.mark.parametrize(("bots", "players"), FIELDS)
def test_all_pairs_meet_about_as_often(bots, players):
    lineups = [lineup for deck in schedule(bots, players, 20) for lineup in deck]
    met = Counter(pair for lineup in lineups for pair in combinations(sorted(set(lineup)), 2))
    assert len(met) == math.comb(bots, 2)
    assert max(met.values()) <= 1.2 * min(met.values())


def test_losing_a_tenth_as_often_is_400_points():
    deals = [Outcome((0, 1, 0, 1), [0]), Outcome((1, 0, 1, 0), [1])]
    upset = [Outcome((0, 1, 0, 1), [1]), Outcome((1, 0, 1, 0), [0])]
    weak, strong = Fit([deals] * 1000 + [upset] * 100).ratings()
    assert strong.value - weak.value == pytest.approx(400, abs=1)
    assert strong.value == pytest.approx(400 * math.log10(5.5), abs=1)


@pytest.mark.parametrize("elos", [(0, 200, 400), (0, 200, 400, 600, 800)], ids=len)
def test_a_known_order_is_recovered_and_the_intervals_cover(elos):
    found = trial(elos, players=4, decks=80, luck="cards", runs=60)
    assert found.in_order > 0.9
    assert 0.93 < sum(found.coverage) / len(elos) < 0.995


def test_they_cover_when_a_bot_loses_whole_decks_and_one_is_far_the_weakest():
    found = trial((0, 700, 900, 1000, 1100), players=4, decks=60, luck="bots", runs=100)
    assert min(found.coverage) > 0.92


def test_equal_bots_are_seldom_called_different():
    assert trial((0, 0, 0), players=4, decks=20, luck="bots", runs=150).sure < 0.06


@pytest.mark.parametrize("decks", [1, 50])
def test_a_bot_that_never_loses_gets_a_rating_with_only_a_lower_bound(decks):
    def loser(lineup, number):
        return lineup.index(number % 2)

    played = [
        [Outcome(lineup, [loser(lineup, number)]) for number, lineup in enumerate(lineups)]
        for lineups in schedule(3, 4, decks)
    ]
    *others, unbeaten = Fit(played).ratings()
    assert unbeaten.low < unbeaten.value < unbeaten.high == math.inf
    assert all(other.low < other.value < min(other.high, unbeaten.value) for other in others)
    assert all(math.isfinite(other.high) for other in others)
    # As in the arena, the bound counts decks: up to z²/(decks + z²) of them may all be lost.
    assert unbeaten.low == pytest.approx(-400 * math.log10(3 * 3.84 / (decks + 3.84)), abs=50)
