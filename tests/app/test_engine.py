"""The engine as WebAssembly, on the real Pyodide, against the native one."""

import subprocess
from pathlib import Path

import pytest

from benchmarks import wasm_jobs as jobs
from benchmarks.on_pyodide import started_pyodide
from nlk import NlkError, View, engine, make_bot
from tests.helpers import after, shedding

VIEWS = jobs.choices(120)


@pytest.fixture(scope="module")
def pyodide():
    with started_pyodide() as started:
        assert not started.run(engine.is_ready)
        with pytest.raises(NlkError, match="not been loaded"):
            started.run(engine.choose_move, VIEWS[0], 10)
        started.run(jobs.attach)
        assert started.run(engine.is_ready)
        yield started


def both(pyodide, job, *arguments):
    return list(zip(job(*arguments), pyodide.run(job, *arguments), strict=True))


@pytest.mark.parametrize(
    ("job", "nodes"), [(jobs.choose_moves, 0), (jobs.choose_moves, 3000), (jobs.evaluate, 500)]
)
def test_the_search_chooses_the_native_ones_moves(pyodide, job, nodes):
    same = [(a, b) for a, b in both(pyodide, job, VIEWS, nodes) if a.move == b.move]
    assert len(same) >= 0.99 * len(VIEWS)
    for native, wasm in same:
        assert wasm.exact == native.exact
        assert wasm.losses == pytest.approx(native.losses, abs=0.01 if nodes else 1e-5)


def test_the_solver_gives_the_native_ones_answers_and_node_counts(pyodide):
    endings = jobs.endings(120, range(4, 29))
    native = jobs.solve(endings, 300_000)
    assert pyodide.run(jobs.solve, endings, 300_000) == native
    assert 0 < native.count(None) < 60


def test_playouts_follow_the_same_seed(pyodide):
    answers = both(pyodide, jobs.play_out, VIEWS[:24], 3)
    assert sum(wasm == pytest.approx(native) for native, wasm in answers) >= 22


def test_a_truncated_playout_stops_at_the_same_place(pyodide):
    native = engine.truncated_playout(VIEWS[0], 100, 7)
    wasm = pyodide.run(engine.truncated_playout, VIEWS[0], 100, 7)
    assert wasm.nodes == native.nodes
    assert wasm.losses == pytest.approx(native.losses, abs=1e-5)


def test_the_network_has_the_same_name(pyodide):
    assert pyodide.run(engine.network_id) == engine.network_id()


def test_a_views_past_crosses_the_border(pyodide):
    view = after(shedding("7c As|Ad|Ks Qs|"), "7c take Ks take " * 5 + "7c take Ks")
    assert pyodide.run(engine.evaluate, view, 50).losses == pytest.approx((1 / 3, 1 / 3, 1 / 3, 0))
    assert pyodide.run(engine.evaluate, View.at(view.position), 50).losses[0] != pytest.approx(
        1 / 3
    )


def test_a_budget_that_fills_the_tree_damages_nothing(pyodide):
    before = pyodide.run(jobs.evaluate, VIEWS[:6], 300)
    analysis = pyodide.run(engine.evaluate, VIEWS[0], 90_000)
    assert analysis.nodes >= 90_000
    assert analysis.losses == pytest.approx(engine.evaluate(VIEWS[0], 90_000).losses, abs=0.03)
    assert pyodide.run(jobs.evaluate, VIEWS[:6], 300) == before


def test_an_expert_chooses_as_it_does_natively(pyodide):
    expert, greedy = make_bot("expert"), make_bot("greedy")
    view = next(view for view in VIEWS if expert.choose(view) != greedy.choose(view))
    assert pyodide.run(type(expert).choose, expert, view) == expert.choose(view)


def test_another_network_is_refused(pyodide):
    with pytest.raises(NlkError, match="only its bundled network"):
        pyodide.run(engine.choose_move, VIEWS[0], 10, None, Path("mine.npz"))


def test_a_nine_seat_deal_and_its_review_fit_a_phones_memory(pyodide):
    moves, choices = pyodide.run(jobs.play_and_review, 9)
    assert moves > choices > 50
    python, module, _ = pyodide.run(jobs.memory)
    assert python + module < 120e6  # Of the worker's 150 MB, the rest is for code and JavaScript.


def test_the_module_is_small_and_asks_nothing_of_the_browser(pyodide):
    script = "const bytes = require('fs').readFileSync(0), W = WebAssembly;"
    script += "console.log(W.Module.imports(new W.Module(bytes)).length)"
    assert subprocess.check_output(["node", "-e", script], input=pyodide.module) == b"0\n"
    assert len(pyodide.module) < 1_400_000
