import subprocess
import sys
from dataclasses import replace

import numpy as np
import pyarrow.parquet as pq
import pytest

import nlk
from benchmarks.evaluate import measure
from nlk import NlkError, engine
from nlk.adapters import observe, values
from nlk.adapters.batched import BatchedEnv
from nlk.display import every_view
from nlk.rules import Draw
from tests.helpers import ALL_RULES, FIXTURES, collecting, fresh_deal, played_out, shedding

TABLES = pytest.mark.parametrize(
    ("players", "rules"), list(zip((4, 5, 6, 9), ALL_RULES, strict=True))
)
COLLECTING, SHEDDING = collecting("7h|Ks Ad|9c|Qd"), shedding("7c Ad|8c|9s|", table="7d", size=4)


@TABLES
def test_the_values_are_those_that_a_search_starts_from(players, rules):
    views = every_view(played_out(fresh_deal(players, rules=rules)).view)
    for view in views[:-1:7]:
        roots = engine.evaluate(view, 0, solver_nodes=0).root_moves
        roots = [root for root in roots if root.move != Draw()]
        if roots:
            found = nlk.evaluate(view.play(root.move) for root in roots)
            assert found == pytest.approx(np.array([root.losses for root in roots]), abs=1e-6)


@TABLES
def test_an_observation_is_worth_what_its_view_is_from_any_seat(players, rules, monkeypatch):
    monkeypatch.setattr(values, "_CHUNK", 50)
    views = every_view(played_out(fresh_deal(players, rules=rules)).view)
    expected = nlk.evaluate(views)
    assert (expected.shape, expected.dtype) == ((len(views), players), np.float32)
    assert expected.sum(axis=1) == pytest.approx(1, abs=1e-5)
    for seat in (0, players - 1):
        found = nlk.evaluate([observe(view, seat) for view in views])
        assert np.roll(found, seat, axis=1) == pytest.approx(expected, abs=1e-6)


@TABLES
def test_an_environment_and_its_batch_give_the_same_by_seat(players, rules):
    env = BatchedEnv(8, players, rules)
    batch = env.reset()
    for _ in range(150):
        batch = env.step(batch.masks.argmax(axis=1))
        by_seat = nlk.evaluate(env)
        assert (nlk.evaluate(batch) == by_seat).all()
    assert batch.turns.any()
    own = nlk.evaluate(np.asfortranarray(batch.observations, np.float32))[:, 0]
    assert own == pytest.approx(by_seat[np.arange(8), batch.turns], abs=1e-6)


def test_a_parquet_files_observations_are_taken_as_they_come():
    column = pq.read_table(FIXTURES / "selfplay-v1.parquet")["observation"][:20]
    expected = nlk.evaluate(np.array(column.to_pylist(), np.uint8))
    assert (nlk.evaluate(column) == expected).all()
    assert (nlk.evaluate(column.to_pylist()) == expected).all()


def test_a_drawn_card_goes_where_its_player_likes_it_best():
    view = COLLECTING.play("draw:Tc")
    after = nlk.evaluate(map(view.play, view.legal_moves()))
    assert (nlk.evaluate([view])[0] == after[after[:, 0].argmin()]).all()


def test_deals_positions_results_and_mixed_tables():
    four, nine = fresh_deal(4), fresh_deal(9)
    found = nlk.evaluate([four, nine.position, four.view.concede(2)])
    assert found[0].tolist() == [*nlk.evaluate([four.view])[0], 0, 0, 0, 0, 0]
    assert found[1].tolist() == nlk.evaluate([nine.view])[0].tolist()
    assert found[2].tolist() == [0, 0, 1, 0, 0, 0, 0, 0, 0]
    assert nlk.evaluate([]).shape == (0, 0)
    assert nlk.evaluate(np.zeros((0, 430), np.uint8)).shape == (0, 4)


def test_another_network_is_used():
    theirs = nlk.evaluate([SHEDDING], network=FIXTURES / "network-v1.npz")
    assert (theirs != nlk.evaluate([SHEDDING])).any()


@pytest.mark.parametrize(
    ("views", "message"),
    [
        *((other, "views must be a list of views") for other in (SHEDDING, None, "7h", 4)),
        ([SHEDDING, "7h"], r"views\[1\] must be a View, a Deal or a position, not '7h'"),
        ([replace(SHEDDING.position, turn=9)], "seat 9, which does not exist"),
        ([observe(SHEDDING), observe(fresh_deal(5).view)], "of one table size"),
        (observe(SHEDDING), r"must be rows of numbers.*not uint8\[430\]"),
        (np.ones((2, 63), bool), r"one of 430, 483, .*not bool\[2, 63\]"),
        (np.zeros((1, 430)), "row 0 is not the observation of a possible position"),
        *(([observe(SHEDDING), observe(SHEDDING) + n], "row 1") for n in (0.5, 256.0, np.nan)),
    ],
)
def test_bad_input_is_named(views, message):
    with pytest.raises(NlkError, match=message):
        nlk.evaluate(views)


def test_a_batch_whose_turns_are_wrong_is_refused():
    batch = BatchedEnv(2).reset()
    for turns, message in (([0, 4], "row 1"), ([-1, 0], "row 0"), ([0], "but 1 turns")):
        with pytest.raises(NlkError, match=message):
            nlk.evaluate(batch._replace(turns=np.array(turns)))


@pytest.mark.parametrize("view", [COLLECTING, COLLECTING.play("draw:Tc"), SHEDDING])
def test_a_damaged_observation_is_refused_or_is_still_a_position(view):
    refused = 0
    for at in range(430):
        for value in (0, 1, 200):
            row = observe(view)
            row[at] = value
            try:
                assert nlk.evaluate(row[None]).sum() == pytest.approx(1, abs=1e-5)
            except NlkError:
                refused += 1
    assert refused > 400


def test_the_benchmark_runs():
    assert min(measure(4, size=64, samples=1).values()) >= 0


def test_numpy_is_loaded_only_for_evaluate():
    code = "import sys, nlk; nlk.analyse, nlk.solve; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
