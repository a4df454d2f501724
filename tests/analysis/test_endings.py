"""The solver sees no past. ``solve`` and ``analyse`` must, so they are held against the rules."""

import random
from dataclasses import replace
from functools import reduce

import pytest

import nlk
from nlk import BeyondSolver, NlkError, View, engine
from nlk.rules.view import MOVE_LIMIT
from tests.helpers import after, fresh_deal, shedding

LARGE = shedding("7c 9c Jc 8d Td Qd 7h|8c Tc Qc 7d 9d Jd 8h||")


def by_the_rules(view):
    """The loser, from trying the moves until the deal ends."""
    if view.result:
        return view.result.loser
    best = view.turn
    for move in view.legal_moves():
        if (loser := by_the_rules(view.play(move))) is None:
            best = None
        elif loser != view.turn:
            return loser
    return best


def assert_as_the_rules_say(view):
    losers = {move: by_the_rules(view.play(move)) for move in view.legal_moves()}
    solution = nlk.solve(view)
    assert solution.loser == by_the_rules(view)
    best = [move for move in losers if losers[move] == solution.loser != view.turn]
    assert list(solution.best) == best
    for one in nlk.analyse(view, nlk.Limits(nodes=400)):
        result = reduce(View.play, (one.move, *one.line), view).result
        assert (one.exact, result.loser) == (True, losers[one.move])
        assert one.loses == tuple(map(result.share, range(4)))


def circling_views(seed, tries):
    """Small endings under ``take: lowest`` in which a position has stood twice."""
    rng = random.Random(seed)
    for _ in range(tries):
        hands = [[], []]
        for card in ["7h", "8h", *rng.sample(["Ac", "7c", "8d", "Ad", "Ah", "9s"], 2)]:
            rng.choice(hands).append(card)
        if not all(hands):
            continue
        text = "|".join(map(" ".join, hands)) + "||"
        view, has_circled = shedding(text, table="Kc", size=4, take="lowest"), False
        while not view.result and view.position.table[:1] == view.start.table:
            if has_circled := has_circled or view.repetitions == 2:
                yield view
            low = [move for move in view.legal_moves() if str(move) in ("7h", "8h")]
            takes = ["take"] * (len(view.position.table) > 1)
            view = view.play(rng.choice(low + takes or ["take"]))


def test_repetitions_count_wherever_they_lie_ahead():
    changed = 0
    for view in circling_views(seed=1, tries=40):
        assert_as_the_rules_say(view)
        ours, without_past = nlk.solve(view), engine.solve(view.position)
        changed += (ours.loser, ours.best) != (without_past.loser, without_past.best)
    assert changed > 2


def test_a_win_that_the_move_limit_cuts_short_is_a_draw():
    view = shedding("7c Ad|8c||")
    assert [nlk.solve(replace(view, shedding_moves=MOVE_LIMIT - n)).loser for n in (2, 3)] == [
        None,
        1,
    ]
    for left in (1, 2, 3):
        assert_as_the_rules_say(replace(view, shedding_moves=MOVE_LIMIT - left))


def test_a_verdict_that_cannot_be_held_against_the_past_is_not_exact():
    late = replace(LARGE, shedding_moves=MOVE_LIMIT - 12)
    assert not all(one.exact for one in nlk.analyse(late, nlk.Limits(nodes=7000)))
    assert all(one.exact for one in nlk.analyse(LARGE, nlk.Limits(nodes=7000)))


def test_perfect_play_may_circle():
    view = shedding("Qh 9c|7h||", table="Kc Th", size=4, take="lowest")
    solution = nlk.solve(view)
    assert (solution.loser, [*map(str, solution.best)]) == (None, ["Qh"])
    assert nlk.solve(after(view, "take")).loser == 0


@pytest.mark.parametrize(
    ("view", "more", "message"),
    [
        (fresh_deal().view, {}, "only phase 2 can be solved"),
        (shedding("7c|8c|9c|"), {}, "needs two holders, not 3"),
        (LARGE, {"max_nodes": 20}, "no answer in 20 nodes"),
    ],
)
def test_what_cannot_be_solved_gets_an_error_and_no_guess(view, more, message):
    with pytest.raises(BeyondSolver, match=message):
        nlk.solve(view, **more)


@pytest.mark.parametrize("max_nodes", [-1, 1.5, None, 10**30])
def test_an_absurd_budget_is_refused(max_nodes):
    with pytest.raises(NlkError, match="max_nodes must be a whole number from 0 to"):
        nlk.solve(LARGE, max_nodes=max_nodes)
