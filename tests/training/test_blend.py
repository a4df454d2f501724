import pytest

from nlk.engine.network.weights import Weights, load_weights, save_weights
from nlk.training.model import deepened, initial_weights
from tests.cli.test_commands import nlk


@pytest.fixture(autouse=True)
def _networks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    arrays = initial_weights(1).arrays
    save_weights(Weights(arrays, {"seed": 1}), tmp_path / "a.npz")
    save_weights(Weights({k: 3 * v for k, v in arrays.items()}, {"seed": 2}), tmp_path / "b.npz")
    save_weights(initial_weights(2), tmp_path / "stranger.npz")
    save_weights(deepened(Weights(arrays, {}), 3, 1), tmp_path / "deep.npz")


def test_a_blend_is_the_mean_and_names_its_parts():
    assert nlk("blend", "mean.npz", "a.npz", "b.npz").exit_code == 0
    mean = load_weights("mean.npz")
    assert mean.arrays["out"] == pytest.approx(2 * initial_weights(1).arrays["out"])
    assert mean.about == {
        "command": "nlk blend FILE a.npz b.npz",
        "parts": [{"seed": 1}, {"seed": 2}],
    }


@pytest.mark.parametrize(
    ("names", "error"),
    [
        ("mean.npz a.npz stranger.npz", "stranger.npz and a.npz do not descend"),
        ("mean.npz a.npz deep.npz", "deep.npz and a.npz differ in depth"),
        ("mean.npz a.npz lost.npz", "lost.npz: cannot be read"),
        ("a.npz b.npz", "a.npz exists already"),
        ("nowhere/mean.npz a.npz", "there is no folder nowhere to write mean.npz in"),
    ],
)
def test_a_bad_blend_is_refused_and_changes_nothing(tmp_path, names, error):
    before = {path: path.read_bytes() for path in tmp_path.glob("*.npz")}
    result = nlk("blend", *names.split())
    assert (result.exit_code, error in result.output) == (1, True)
    assert {path: path.read_bytes() for path in tmp_path.glob("*.npz")} == before
