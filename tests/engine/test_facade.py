import subprocess
import sys
import threading
from dataclasses import astuple

import pytest

from nlk import NlkError, engine
from nlk.engine import loading
from tests.helpers import FIXTURES, fresh_deal, played_out, shedding

ENDING = shedding("7c 9c Jc 8d Td Qd 7h|8c Tc Qc 7d 9d Jd 8h||")


def test_only_plain_values_come_out():
    view = played_out(fresh_deal(), stop=70).view
    for analysis in (engine.choose_move(view, 50), engine.evaluate(view, 50)):
        assert analysis.move in view.legal_moves()
        assert {type(share) for share in analysis.losses} == {float}
        assert [type(value) for value in astuple(analysis)[1:]] == [tuple, bool, int, tuple]
        for root in analysis.root_moves:
            assert (type(root.visits), {*map(type, root.losses)}) == (int, {float})
    assert [type(value) for value in astuple(engine.solve(ENDING.position))] == [int, tuple, int]
    losses = engine.play_out(view, 3)
    assert [type(share) for share in losses] == [float] * 4
    assert sum(losses) == pytest.approx(1)


def test_an_evaluation_is_exact_only_if_the_solver_has_the_budget():
    solution = engine.solve(ENDING.position)
    exact = engine.evaluate(ENDING, 0)
    assert (exact.exact, exact.losses[solution.loser]) == (True, 1)
    for too_few in (0, 5):
        assert not engine.evaluate(ENDING, 0, solver_nodes=too_few).exact


def test_an_evaluation_counts_the_solvers_work_whether_or_not_it_helped():
    search, solver = engine.evaluate(ENDING, 0, solver_nodes=0), engine.solve(ENDING.position)
    assert engine.evaluate(ENDING, 0).nodes == search.nodes + solver.nodes // 32
    assert engine.evaluate(ENDING, 0, solver_nodes=64).nodes == search.nodes + 2


def test_a_truncated_playout_is_the_start_of_a_whole_one():
    view = played_out(fresh_deal(), stop=70).view
    short, whole = (engine.truncated_playout(view, nodes, seed=5) for nodes in (30, 10**6))
    assert 30 <= short.nodes < 60 < whole.nodes
    assert max(short.losses) < sum(short.losses) == pytest.approx(1)
    assert whole.losses == engine.play_out(view, 1, seed=5)


def test_the_solver_keeps_to_a_small_budget():
    whole = engine.solve(ENDING.position)
    needed, tight = whole.nodes, engine.solve(ENDING.position, 2 * whole.nodes)
    assert (tight.loser, tight.best) == (whole.loser, whole.best)
    assert tight.nodes == pytest.approx(needed, rel=0.05)  # Its tables are smaller.
    with pytest.raises(engine.BeyondSolver, match="no answer in"):
        engine.solve(ENDING.position, needed // 4)


def test_another_network_is_checked_and_used(tmp_path):
    view, network = played_out(fresh_deal(), stop=70).view, FIXTURES / "network-v1.npz"
    engine.check_network(network)
    assert engine.choose_move(view, 0, network=network) != engine.choose_move(view, 0)
    with pytest.raises(NlkError, match="cannot be read"):
        engine.check_network(tmp_path / "lost.npz")


def test_asking_whether_it_is_ready_does_not_wait_but_using_it_does(monkeypatch):
    compiled = threading.Event()
    warm_up = threading.Thread(target=compiled.wait, args=(30,))
    monkeypatch.setattr(loading, "_warm_up_thread", lambda: warm_up)
    warm_up.start()
    assert not engine.is_ready()
    threading.Timer(0.05, compiled.set).start()
    loading.ready_backend.__wrapped__()
    assert engine.is_ready()


def test_a_first_call_starts_the_engine_by_itself():
    code = """if True:
        import sys
        from nlk import Deal, engine
        print("numba" in sys.modules)
        engine.choose_move(Deal.shuffled(4).view, 10)
        print(engine.is_ready(), engine.is_compiled())
    """
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert output.split() == ["False", "True", "True"]
