import io
import zipfile

import numpy as np
import pytest

from nlk import NlkError
from nlk.engine import choose_move
from nlk.engine.network.weights import MAX_BYTES, Weights, load_weights, save_weights
from tests.helpers import FIXTURES, shedding

# The fixture's weights are rounded, so that it packs small.
WHOLE = (FIXTURES / "network-v1.npz").read_bytes()


def test_the_bundled_network_says_how_it_was_made():
    parts = load_weights().about["parts"]
    assert len(parts) > 1
    for about in parts:
        assert about["command"].startswith("nlk train")
        assert about["budget"]["deals"] > 0


def test_version_1_still_gives_its_values():
    view = shedding("7c 9d Jh|8c Td 7h|9c 7s|Tc 8s Jd", table="7d")
    losses = choose_move(view, 0, network=FIXTURES / "network-v1.npz").losses
    assert losses == pytest.approx((0.05979, 0.03973, 0.42209, 0.47839), abs=1e-4)


def bomb():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("header.npy", bytes(MAX_BYTES + 1))
    return buffer.getvalue()


def pickled():
    np.savez(buffer := io.BytesIO(), header=np.array([{}], object))
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("data", "error"),
    [
        (b"", "not an NLK network"),
        (WHOLE[:-100], "damaged"),
        (WHOLE[:5000] + bytes(10) + WHOLE[5010:], "damaged"),
        (pickled(), "not an NLK network"),
        (bomb(), "at most 5,000,000 bytes"),
    ],
    ids=["empty", "cut short", "overwritten", "pickled", "huge"],
)
def test_a_damaged_file_gets_a_clear_error(tmp_path, data, error):
    (tmp_path / "mine.npz").write_bytes(data)
    with pytest.raises(NlkError, match=f"mine.npz: .*{error}"):
        load_weights(tmp_path / "mine.npz")


def test_weights_that_are_not_numbers_are_refused(tmp_path):
    arrays = load_weights().arrays
    save_weights(Weights(arrays | {"out": arrays["out"] * np.nan}, {}), tmp_path / "mine.npz")
    with pytest.raises(NlkError, match="out holds a value that is not a number"):
        load_weights(tmp_path / "mine.npz")
