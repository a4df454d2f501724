import random
from collections import Counter

import pytest

from nlk.engine import BeyondSolver, Solution, solve
from nlk.engine.driver.ending import solve_in_slices, table_slots
from nlk.engine.native import NativeCore
from nlk.rules import BadSetup, Shedding, Suit, full_deck
from tests.helpers import ALL_RULES, collecting, shedding


def minimax(start):
    """Plain backward induction over every position that can follow. What stays open circles."""

    def key(position):
        return position.repetition_key

    after, waiting = {}, [start]
    while waiting:
        position = waiting.pop()
        if key(position) not in after:
            after[key(position)] = (
                position,
                [position.play(move) for move in position.legal_moves()],
            )
            waiting += after[key(position)][1]
    losers = {at: p.loser for at, (p, _) in after.items() if p.loser is not None}
    known = None
    while known != len(losers):
        known = len(losers)
        for at, (position, options) in reversed(after.items()):
            outcomes = {losers.get(key(option)) for option in options}
            if escapes := outcomes - {None, position.turn}:
                losers[at] = escapes.pop()
            elif outcomes == {position.turn}:
                losers[at] = position.turn
    loser = losers.get(key(start))
    best = [m for m in start.legal_moves() if losers.get(key(start.play(m))) == loser]
    return loser, set() if loser == start.turn else set(best)


def random_ending(rng, rules):
    while True:
        players = rng.randint(4, 9)
        suits = rng.sample(list(Suit), rng.randint(2, 4))
        cards = rng.sample([c for c in full_deck(players) if c.suit in suits], rng.randint(3, 6))
        lying, seats = rng.randint(0, len(cards) - 2), rng.sample(range(players), 2)
        table = sorted(cards[:lying], key=lambda card: (card.suit == suits[0], card.rank))
        split, hands = rng.randint(lying + 1, len(cards) - 1), [frozenset()] * players
        hands[seats[0]], hands[seats[1]] = frozenset(cards[lying:split]), frozenset(cards[split:])
        size = rng.randint(2, players) if table else 2
        position = Shedding(tuple(hands), seats[0], suits[0], tuple(table), size, lying, rules)
        try:
            position.check()
        except BadSetup:
            continue
        return position


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_the_solver_agrees_with_plain_minimax(rules):
    rng, seen, core = random.Random(1), Counter(), NativeCore()
    # Small and never cleared again, so that entries get replaced and reused.
    core.call("clear_solver", 1 << 10)
    circles = (rules.trick, rules.take) == ("table", "lowest")
    for _ in range(900 if circles else 250):
        position = random_ending(rng, rules)
        solution = next(
            s for s in solve_in_slices(core, position, 10**6) if isinstance(s, Solution)
        )
        assert (solution.loser, set(solution.best)) == minimax(position), position
        seen[None if solution.loser is None else solution.loser == position.turn] += 1
    assert min(seen[True], seen[False]) > 20
    assert bool(seen[None]) == circles


def test_perfect_play_can_circle():
    position = shedding("Qh 9c|7h||", table="Kc Th", size=4, take="lowest").position
    solution = solve(position)
    assert (solution.loser, set(solution.best)) == minimax(position)
    assert solution.loser is None


def test_small_slices_give_the_same_answer_as_one_long_search():
    cards, core = random.Random(2).sample(full_deck(9), 20), NativeCore()
    position = shedding(
        "|".join(" ".join(map(str, cards[i::2])) for i in (0, 1)) + "|" * 7
    ).position
    core.call("clear_solver", 1 << 20)
    *reports, sliced = solve_in_slices(core, position, 100)
    assert len(reports) > 10
    assert (sliced.loser, sliced.best) == (solve(position).loser, solve(position).best)


@pytest.mark.parametrize(
    ("cards", "nodes", "bits"),
    [(6, 10**9, 12), (30, 1000, 16), (30, 250_000, 18), (30, 10_000_000, 20), (30, 10**9, 22)],
)
def test_the_table_is_no_larger_than_the_cards_and_the_budget_need(cards, nodes, bits):
    assert table_slots(cards, nodes) == 1 << bits


def test_what_is_beyond_the_solver_is_refused():
    hands = "|".join(
        " ".join(map(str, random.Random(1).sample(full_deck(9), 52)[i::2])) for i in (0, 1)
    )
    with pytest.raises(BeyondSolver, match="no answer in 1,000 nodes"):
        solve(shedding(hands + "|" * 7).position, max_nodes=1000)
    with pytest.raises(BeyondSolver, match="two holders, not 3"):
        solve(shedding("7c|8c|9c|").position)
    with pytest.raises(BeyondSolver, match="only phase 2"):
        solve(collecting("7c|8c|9c|Tc").position)
