import shutil
import subprocess
import sys

import numpy as np
import pytest

from nlk.engine.network.features import FEATURE_VALUES
from nlk.engine.network.forward import LAYERS, build_network, predict
from nlk.engine.network.weights import load_weights
from nlk.kernel.board import ZOBRIST_KEYS
from nlk.kernel.convert import pack
from nlk.kernel.jit import compiled, new
from nlk.training.batch import to_batch
from nlk.training.checkpoint import Folder
from nlk.training.learner import Learner
from nlk.training.model import initial_weights, log_losses
from nlk.training.run import Plan, Training
from nlk.training.selfplay import _DEAL, Settings, _go_back, play_deals
from tests.helpers import FIXTURES, shedding, wait_until


@compiled
def kernel_losses(net, inputs, layers, losses):
    predict(net, inputs, layers, losses)


@compiled
def go_back(deal, holders):
    return _go_back(deal, holders)


def test_an_ending_with_moved_cards_has_the_key_of_its_new_hands():
    deal, before = new(_DEAL), pack(shedding("7c 9d Jh|8c Td 7h|9c 7s Qs|").position)
    deal["endings"][3] = before
    for _ in range(10):
        assert go_back(deal, 3)
        hands = enumerate(deal["boards"][0]["hands"].tolist())
        held = [
            ZOBRIST_KEYS[seat, card]
            for seat, hand in hands
            for card in range(52)
            if hand >> card & 1
        ]
        assert deal["boards"][0]["key"] == np.bitwise_xor.reduce(held)


@pytest.fixture(scope="module")
def examples():
    return play_deals(load_weights(), load_weights(), Settings(0.8), 1, 20_000)


def test_self_play_repeats_and_gives_shares_of_one_loss(examples):
    again = play_deals(load_weights(), load_weights(), Settings(0.8), 1, 20_000)
    assert np.array_equal(again.targets, examples.targets)
    assert examples.targets.sum(1) == pytest.approx(1, abs=1e-4)
    assert examples.inputs["features"].max() < FEATURE_VALUES


@pytest.mark.parametrize(("phase", "holders"), [(1, 4), (1, 9), (2, 2), (2, 3), (2, 7)])
def test_the_kernel_computes_what_the_trainer_does(examples, phase, holders):
    inputs, weights = examples.inputs, load_weights()
    positions = inputs[(inputs["phase"] == phase) & (inputs["holders"] == holders)][::3][:20].copy()
    params = {name: array[phase - 1] for name, array in weights.arrays.items()}
    theirs = np.exp(log_losses(params, to_batch(positions), phase)).T

    net, losses = build_network(weights)[phase - 1], np.zeros(9, np.float32)
    assert len(positions) > 5
    for position, expected in zip(positions, theirs, strict=True):
        kernel_losses(net, position, new(LAYERS), losses)
        assert losses[position["seat"][:holders]] == pytest.approx(expected, abs=1e-4)


def test_the_learner_nears_its_targets_and_leaves_out_what_it_is_told_to(examples):
    inputs = examples.inputs
    chosen = np.flatnonzero((inputs["phase"] == 2) & (inputs["holders"] == 3))[:100]
    lessons = [(to_batch(inputs.take(chosen)), examples.targets[chosen, :3].T)]
    learner = Learner(initial_weights(1), without="facts")
    errors = [learner.learn(lessons, 2, 0.003) for _ in range(60)]
    assert errors[-1] < errors[0] / 2
    assert learner.arrays["facts"][1, :FEATURE_VALUES].any()
    assert not learner.arrays["facts"][1, FEATURE_VALUES:].any()


def test_a_killed_run_goes_on_and_promotes_only_on_a_verdict(tmp_path):
    folder = Folder(tmp_path / "run")
    command = [sys.executable, "-m", "nlk", "train", str(folder.path), "--workers", "1"]
    command += ["--minutes", "0.15", "--trials", "3", "--trial-decks", "2"]
    with subprocess.Popen(command) as run:
        wait_until(lambda: folder.plot.exists() or run.poll() is not None, seconds=400)
        run.kill()
    before, _ = folder.load()
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    progress, _ = folder.load()

    assert "Going on" in output
    assert 0 < before.deals < progress.deals == load_weights(folder.latest).about["budget"]["deals"]
    assert progress.curve[: len(before.curve)] == before.curve
    assert [trial["verdict"] for trial in progress.trials] == ["undecided"] * 3
    assert load_weights(folder.best).about == {}


def test_a_version_1_checkpoint_still_resumes(tmp_path):
    shutil.copy(FIXTURES / "checkpoint-v1.npz", tmp_path / "checkpoint.npz")
    said = []
    Training(tmp_path, Plan(minutes=0.1, seed=1, trials=1, trial_decks=2), said.append)
    assert said == ["Going on after 0.1 minutes."]


def test_a_learner_who_is_alone_studies_only_what_its_own_moves_led_to(examples):
    alone = play_deals(load_weights(), load_weights(), Settings(0.8, alone=True), 1, 2000)
    assert alone.targets.sum(1) == pytest.approx(1, abs=1e-4)
    assert len(alone.inputs) / alone.moves < 0.4 * len(examples.inputs) / examples.moves
