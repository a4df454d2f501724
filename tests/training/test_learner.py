import numpy as np
import pytest

from nlk.engine.network.bfloat import rounded
from nlk.engine.network.features import FEATURE_VALUES, IS_STRANGER
from nlk.engine.network.forward import LAYERS, build_network, predict
from nlk.engine.network.layout import MATRICES
from nlk.engine.network.weights import load_weights
from nlk.kernel.jit import compiled, new
from nlk.training.batch import to_batch
from nlk.training.episode import Settings
from nlk.training.learner import Learner
from nlk.training.model import deepened, initial_weights, log_losses
from nlk.training.selfplay import play_deals
from tests.helpers import FIXTURES


@compiled
def kernel_losses(net, inputs, layers, losses):
    predict(net, inputs, layers, losses)


@pytest.fixture(scope="module")
def examples():
    settings = Settings(0.8, among_strangers=True)
    return play_deals(load_weights(), load_weights(), settings, 1, 4000)


def rows_of(examples, phase, holders):
    inputs = examples.inputs
    return np.flatnonzero((inputs["phase"] == phase) & (inputs["holders"] == holders))


def in_the_kernel(weights, positions):
    found = []
    for position in positions:
        net, losses = build_network(weights)[position["phase"] - 1], np.zeros(9, np.float32)
        kernel_losses(net, position, new(LAYERS), losses)
        found.append(losses[position["seat"][: position["holders"]]])
    return np.array(found)


@pytest.mark.parametrize(
    ("phase", "holders", "depth"),
    [(1, 4, None), (1, 9, None), (2, 2, None), (2, 3, 2), (2, 7, None), (2, 5, 4)],
)
def test_the_kernel_computes_what_the_trainer_does(examples, phase, holders, depth):
    weights = initial_weights(1, depth) if depth else load_weights()
    positions = examples.inputs.take(rows_of(examples, phase, holders)[::3][:12])
    params = {
        name: (rounded(array) if name in MATRICES else array)[phase - 1]
        for name, array in weights.arrays.items()
    }
    expected = np.exp(log_losses(params, to_batch(positions), phase)).T
    assert len(positions) > 5
    assert in_the_kernel(weights, positions) == pytest.approx(expected, abs=1e-4)


def test_a_deepened_network_starts_with_the_same_values(examples):
    shallow = load_weights(FIXTURES / "network-v1.npz")
    deep, positions = deepened(shallow, 4, 1), examples.inputs.take(rows_of(examples, 2, 4)[:10])
    assert (shallow.depth, deep.depth) == (2, 4)
    assert np.array_equal(in_the_kernel(deep, positions), in_the_kernel(shallow, positions))


def test_the_learner_nears_its_targets_and_leaves_out_what_it_is_told_to(examples):
    rows = rows_of(examples, 2, 3)[:100]
    batches = [(to_batch(examples.inputs.take(rows)), examples.targets[rows, :3].T)]
    learner = Learner(initial_weights(1), without="facts")
    errors = [learner.learn(batches, 2, 0.003) for _ in range(60)]
    assert errors[-1] < errors[0] / 2
    assert "facts" not in learner.inputs
    assert learner.arrays["facts"][1, :FEATURE_VALUES].any()
    assert not learner.arrays["facts"][1, FEATURE_VALUES : IS_STRANGER * FEATURE_VALUES].any()
