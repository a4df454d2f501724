import json
import pickle
import time
from functools import reduce

import numpy as np
import pytest

import nlk
from nlk import Deal, IllegalMove, Limits, NlkError, View, engine
from nlk.analysis import moves
from nlk.protocol import Engine
from nlk.record import view_to_json
from nlk.review.exploring import weigh_moves
from nlk.rules import Draw
from tests.helpers import ALL_RULES, FIXTURES, collecting, fresh_deal, played_out, shedding

SMALL = Limits(nodes=600)
# 7♣ and 8♣ play alike, so one search of the position would look only at the first.
LEAD = shedding("7c 8c Ad 9s Kh|9c Kd 7s 8h|Tc Qd 8s|Ac 7d Js")
ENDING = shedding("7c 9c Jc 8d Td Qd 7h|8c Tc Qc 7d 9d Jd 8h||")


def end_of(view, found):
    return reduce(View.play, (found.move, *found.line), view)


@pytest.mark.parametrize(("players", "rules"), list(zip((4, 5, 6, 9), ALL_RULES, strict=True)))
def test_every_legal_move_is_ranked_with_a_line_that_can_be_played(players, rules):
    whole = played_out(fresh_deal(players, rules=rules))
    for step in range(0, len(whole.view.steps), len(whole.view.steps) // 12):
        view = whole.rewind(step).view
        found = nlk.analyse(view, SMALL)
        assert sorted(str(one.move) for one in found) == sorted(map(str, view.legal_moves()))
        chances = [one.loses[view.turn] for one in found]
        assert chances == sorted(chances)
        for one in found:
            assert (len(one.loses), sum(one.loses)) == (players, pytest.approx(1))
            assert Draw() not in one.line
            assert one.line == () if one.move == Draw() else end_of(view, one).steps


def test_every_move_gets_the_same_real_search():
    found = nlk.analyse(LEAD, Limits(nodes=2000))
    assert [400 <= one.nodes < 430 for one in found] == [True] * 5
    assert min(len(one.line) for one in found) > 3
    for one in found:
        searched = engine.evaluate(LEAD.play(one.move), 400)
        assert one.loses == pytest.approx(searched.losses, abs=1e-6)
        assert (one.line[0], one.exact) == (searched.move, False)
    assert found == nlk.analyse(LEAD, Limits(nodes=2000)) == pickle.loads(pickle.dumps(found))


@pytest.mark.parametrize("view", [LEAD, collecting("7h|Ks Ad|9c|Qd")])
def test_its_figures_are_those_of_the_reviews_list(view):
    ours = {str(one.move): one.loses[view.turn] for one in nlk.analyse(view)}
    theirs = {one["move"]: one["chance"] for one in weigh_moves(view)}
    assert ours == pytest.approx(theirs, abs=1e-4)


def test_an_ending_is_exact_and_its_lines_bear_that_out():
    found, solution = nlk.analyse(ENDING), nlk.solve(ENDING)
    assert all(one.exact for one in found)
    assert {one.move for one in found if one.loses[0] == 0} == set(solution.best)
    for one in found:
        assert end_of(ENDING, one).result.loser == one.loses.index(1)


def test_the_house_rules_count():
    def after_taking(**rules):
        found = nlk.analyse(shedding("Qh 9c|7h||", table="Kc Th", size=4, **rules))
        return {str(one.move): one.loses[0] for one in found}

    assert after_taking(take="lowest") == {"Qh": 0.5, "take": 1}
    assert 0.5 not in after_taking(take="bottom").values()


@pytest.mark.parametrize("limits", [Limits(nodes=0), Limits(ms=0), Limits(5.5, np.int64(1))])
@pytest.mark.parametrize("view", [LEAD, ENDING, collecting("7h|Ks Ad|9c|Qd")])
def test_the_smallest_limits_still_give_every_move(view, limits):
    found = nlk.analyse(view, limits)
    assert len(found) == len(view.legal_moves())
    assert all(one.nodes > 0 for one in found)


def test_a_time_limit_is_shared_among_the_moves(monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr(time, "perf_counter", lambda: next(ticks) / 1000)
    found = moves.analyse(LEAD, Limits(ms=100))
    assert 80 <= next(ticks) <= 110
    assert max(one.nodes for one in found) < 1.2 * min(one.nodes for one in found)


def test_another_network_is_used():
    theirs = nlk.analyse(LEAD, SMALL, network=str(FIXTURES / "network-v1.npz"))
    assert {one.loses for one in theirs}.isdisjoint(one.loses for one in nlk.analyse(LEAD, SMALL))


def test_a_deal_or_a_position_stands_for_its_view():
    view = shedding("7c Ad|8c||")
    for other in (Deal.from_position(view.position), view.position):
        assert (nlk.analyse(other), nlk.solve(other)) == (nlk.analyse(view), nlk.solve(view))


@pytest.mark.parametrize("function", [nlk.analyse, nlk.solve])
def test_a_finished_deal_and_what_is_no_view_are_refused(function):
    for over in (played_out(fresh_deal()), ENDING.concede(0)):
        with pytest.raises(IllegalMove, match="the deal is over"):
            function(over)
    for other in (None, [ENDING], {"players": 4}, "7h"):
        with pytest.raises(NlkError, match="view must be a View, a Deal or a position, not"):
            function(other)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"limits": 500}, r"such as Limits\(nodes=500\), not 500"),
        *(({"limits": Limits(nodes=n)}, "nodes must be a whole") for n in (-1, 2.5, True, 10**30)),
        *(({"limits": Limits(ms=n)}, "ms must be a number") for n in (-1, "5", np.nan, np.inf)),
        ({"network": 7}, "network must be a file's path"),
        ({"network": "nowhere.npz"}, "nowhere.npz: cannot be read"),
        ({"network": __file__}, "not an NLK network"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(NlkError, match=message):
        nlk.analyse(LEAD, **arguments)


def ask(view, bot="greedy", **more):
    return Engine(bot).answer(json.dumps({"op": "analyse", **view_to_json(view), **more}).encode())


def test_the_protocol_gives_the_same():
    _, take = ask(shedding("7c Ad|8c||").play("7c"))["moves"]
    assert take | {"nodes": 0} == {
        "move": "take", "loses": [0, 1, 0, 0], "exact": True, "line": ["Ad"], "nodes": 0
    }  # fmt: skip
    assert ask(LEAD, nodes=600)["moves"] == [*map(moves.analysis_to_json, nlk.analyse(LEAD, SMALL))]
    other = f"best:network={FIXTURES / 'network-v1.npz'}"
    assert ask(LEAD, other, nodes=600) != ask(LEAD, nodes=600)


def test_the_protocol_refuses_clearly():
    assert ask(shedding("7c|||")) == {"error": "the deal is over"}
    assert ask(LEAD, nodes="many") == {"error": "nodes: must be a whole number"}
    assert "from 0 to 100,000,000" in ask(LEAD, nodes=10**15)["error"]
