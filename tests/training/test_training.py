import shutil
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from nlk.engine.network.features import FEATURE_VALUES, HOUSE_RULES
from nlk.engine.network.forward import LAYERS, build_network, predict
from nlk.engine.network.weights import Weights, load_weights, save_weights
from nlk.kernel.board import ZOBRIST_KEYS
from nlk.kernel.convert import pack
from nlk.kernel.jit import compiled, new
from nlk.training.batch import to_batch
from nlk.training.checkpoint import RunFolder
from nlk.training.episode import EPISODE, Settings, start_from_ending
from nlk.training.learner import Learner
from nlk.training.model import initial_weights, log_losses
from nlk.training.plan import Plan
from nlk.training.run import Training
from nlk.training.selfplay import play_deals
from tests.helpers import ALL_RULES, FIXTURES, shedding, wait_until


@compiled
def kernel_losses(net, inputs, layers, losses):
    predict(net, inputs, layers, losses)


@compiled
def restart(deal, holders):
    return start_from_ending(deal, holders)


def test_an_ending_with_moved_cards_has_the_key_of_its_new_hands():
    deal, before = new(EPISODE), pack(shedding("7c 9d Jh|8c Td 7h|9c 7s Qs|").position)
    deal["endings"][3] = before
    seen = set()
    for _ in range(10):
        assert restart(deal, 3)
        seen.add(int(deal["boards"][0]["key"]))
        hands = enumerate(deal["boards"][0]["hands"].tolist())
        held = [
            ZOBRIST_KEYS[seat, card]
            for seat, hand in hands
            for card in range(52)
            if hand >> card & 1
        ]
        assert deal["boards"][0]["key"] == np.bitwise_xor.reduce(held)
    assert len(seen) > 5
    assert not restart(deal, 4)


@pytest.fixture(scope="module")
def examples():
    return play_deals(load_weights(), load_weights(), Settings(0.8), 1, 20_000)


def test_self_play_repeats_and_gives_shares_of_one_loss(examples):
    again = play_deals(load_weights(), load_weights(), Settings(0.8), 1, 20_000)
    assert np.array_equal(again.targets, examples.targets)
    assert examples.targets.sum(1) == pytest.approx(1, abs=1e-4)
    assert examples.inputs["features"].max() < FEATURE_VALUES


def test_td_lambda_says_how_much_of_a_target_is_the_final_result():
    def share_of_whole_losses(td_lambda):
        pure = Settings(td_lambda, epsilon=0.0, league_share=0.0, giving_share=0.0)
        targets = play_deals(load_weights(), load_weights(), pure, 1, 2000).targets
        return (targets.max(1) > 0.9999).mean()

    assert share_of_whole_losses(1.0) > 0.9
    assert share_of_whole_losses(0.5) < 0.5


def test_self_play_meets_every_combination_of_house_rules(examples):
    inputs = examples.inputs[examples.inputs["phase"] == 1]
    assert set(inputs["features"][:, 0, HOUSE_RULES].tolist()) == set(range(len(ALL_RULES)))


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
    batches = [(to_batch(inputs.take(chosen)), examples.targets[chosen, :3].T)]
    learner = Learner(initial_weights(1), without="facts")
    errors = [learner.learn(batches, 2, 0.003) for _ in range(60)]
    assert errors[-1] < errors[0] / 2
    assert learner.arrays["facts"][1, :FEATURE_VALUES].any()
    assert not learner.arrays["facts"][1, FEATURE_VALUES:].any()


@pytest.mark.long
def test_a_killed_run_goes_on(tmp_path, monkeypatch):
    # The second process can then skip most of JAX's compiling.
    monkeypatch.setenv("JAX_COMPILATION_CACHE_DIR", str(tmp_path / "jax"))
    monkeypatch.setenv("JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS", "0")
    folder = RunFolder(tmp_path / "run")
    command = [sys.executable, "-m", "nlk", "train", str(folder.path), "--workers", "1"]
    command += ["--minutes", "0.15", "--trials", "3", "--trial-decks", "1"]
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


@pytest.mark.parametrize(
    ("latest", "decks", "verdict", "best"),
    [
        ("strong", 100, "stronger", "strong"),
        ("weak", 100, "not stronger", "strong"),
        ("strong", 2, "undecided", "weak"),
    ],
)
def test_a_network_is_promoted_only_if_it_proves_stronger(
    tmp_path, monkeypatch, latest, decks, verdict, best
):
    strong = load_weights().arrays
    # In phase 1 the weak one prefers whatever the strong one thinks worst.
    networks = {"strong": strong, "weak": strong | {"out": strong["out"] * np.float32([[-1], [1]])}}
    [incumbent] = networks.keys() - {latest}
    save_weights(Weights(networks[latest], {}), start := tmp_path / "start.npz")
    folder = RunFolder(tmp_path / "run")
    training = Training(folder.path, Plan(1, 1, 1, decks, str(start), deals=1), print)
    save_weights(Weights(networks[incumbent], {}), folder.best)

    # No gradient steps and no other processes: the trial itself is real.
    monkeypatch.setattr(Learner, "learn", lambda *_: 0.1)
    monkeypatch.setattr("nlk.training.run.EXAMPLES_A_ROUND", 1)
    monkeypatch.setattr("nlk.training.run._GATING_PLAYERS", 4)
    training.run(SimpleNamespace(results=lambda work, tasks, **_: (work(*task) for task in tasks)))

    assert [trial["verdict"] for trial in folder.load()[0].trials] == [verdict]
    assert np.array_equal(load_weights(folder.best).arrays["out"], networks[best]["out"])
    assert len(folder.past_networks()) == 1 + (verdict == "stronger")


def test_a_version_1_checkpoint_still_resumes(tmp_path):
    shutil.copy(FIXTURES / "checkpoint-v1.npz", tmp_path / "checkpoint.npz")
    said = []
    run = Training(tmp_path, Plan(minutes=0.1, seed=1, trials=1, trial_decks=2), said.append)
    assert said == ["Going on after 0.1 minutes."]
    stored, fresh = RunFolder(tmp_path).load()[1], Learner(initial_weights(1)).snapshot()
    assert [leaf.shape for leaf in stored] == [leaf.shape for leaf in fresh]
    assert all(map(np.array_equal, run._learner.snapshot(), stored))
    assert not all(map(np.array_equal, fresh, stored))


def test_an_exploiter_trains_only_on_what_its_own_moves_led_to(examples):
    alone = play_deals(load_weights(), load_weights(), Settings(0.8, exploiter=True), 1, 2000)
    assert alone.targets.sum(1) == pytest.approx(1, abs=1e-4)
    assert len(alone.inputs) / alone.moves < 0.4 * len(examples.inputs) / examples.moves
