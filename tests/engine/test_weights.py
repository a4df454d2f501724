import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

import nlk
from nlk import NlkError
from nlk.engine import choose_move
from nlk.engine.network.weights import MAX_BYTES, Weights, load_weights, save_weights
from tests.helpers import FIXTURES, shedding

# The fixtures' weights are rounded, so that they pack small.
WHOLE = (FIXTURES / "network-v1.npz").read_bytes()
SECOND = FIXTURES / "network-v2.npz"
VIEW = shedding("7c 9d Jh|8c Td 7h|9c 7s|Tc 8s Jd", table="7d")


def test_version_1_still_gives_its_values():
    losses = choose_move(VIEW, 0, network=FIXTURES / "network-v1.npz").losses
    assert losses == pytest.approx((0.05979, 0.03973, 0.42209, 0.47839), abs=1e-4)
    assert "strangers" not in load_weights(FIXTURES / "network-v1.npz").inputs


def test_a_network_keeps_its_digest_in_a_newer_format(tmp_path):
    released = load_weights(Path(__file__).parents[2] / "league/b81ea5d.npz")
    save_weights(released, tmp_path / "again.npz")
    assert released.digest == load_weights(tmp_path / "again.npz").digest == 0x2270F6592B3E


def test_version_2_still_gives_its_values():
    assert (load_weights(SECOND).depth, load_weights(SECOND).inputs[-1]) == (3, "strangers")
    assert choose_move(VIEW, 0, network=SECOND).losses == pytest.approx(
        (0.07554, 0.41746, 0.19725, 0.30975), abs=1e-4
    )


def test_only_a_bot_counts_on_strangers():
    def coachs_values():
        analysed = nlk.analyse(VIEW, nlk.Limits(nodes=50), network=SECOND)
        return repr(analysed), nlk.evaluate([VIEW], network=SECOND).tolist()

    before, among_strangers = coachs_values(), choose_move(VIEW, 0, network=SECOND)
    assert coachs_values() == before
    [among_equals] = nlk.evaluate([VIEW.play(among_strangers.move)], network=SECOND)
    assert among_strangers.losses != pytest.approx(among_equals, abs=1e-3)


def with_header(**fields):
    with np.load(SECOND) as archive:
        header = json.dumps(json.loads(archive["header"].tobytes()) | fields).encode()
        arrays = dict(archive, header=np.frombuffer(header, np.uint8))
    np.savez_compressed(buffer := io.BytesIO(), **arrays)
    return buffer.getvalue()


def test_an_input_that_a_file_does_not_list_has_no_say(tmp_path):
    listed = [group for group in load_weights(SECOND).inputs if group != "strangers"]
    (path := tmp_path / "mine.npz").write_bytes(with_header(inputs=listed))
    found = choose_move(VIEW, 0, network=path)
    assert found.losses == pytest.approx(nlk.evaluate([VIEW.play(found.move)], network=path)[0])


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
        (with_header(version=3), "a newer one may read it"),
        (with_header(inputs=["cards", "moods"]), "input .moods., which this nlk lacks"),
        (with_header(inputs=None), "damaged"),
        (with_header(depth=9), "depth 2 to 4"),
        (with_header(depth=2), "wrong shape"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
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
