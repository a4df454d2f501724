"""A network's weights and their file: a NumPy ``.npz`` archive, read without pickle."""

import hashlib
import io
import json
import os
import zipfile
import zlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from nlk.engine.network.features import FEATURE_VALUES, FEATURES, RANKS
from nlk.engine.network.vectors import WIDTH
from nlk.kernel.jit import Array
from nlk.record.files import write_atomically
from nlk.rules import NlkError

FORMAT_VERSION = 1
MAX_BYTES = 5_000_000
_BUNDLED = Path(__file__).parents[1] / "network.npz"

# A card's role for a seat: its own, the previous or the next seat's, or one that it has a claim to
# (see `INPUTS`). LYING is a card in the trick or the talon, and LYING + 1 the card to beat.
OWN, PREVIOUS, NEXT, CLAIMED, LYING, ROLES = 0, 1, 2, 3, 4, 6
# A suit comes in as one-hot flags, in four blocks. The first has each card's role by its place from
# the bottom. The others start at these offsets:
FROM_TOP = RANKS * ROLES  # Each card's role by its place from the top.
LENGTH = 2 * FROM_TOP  # The suit's length.
TURN = LENGTH + RANKS + 1  # The seat's `turn_group`.
SUIT_FLAGS = TURN + 4
# The rounds of message passing between the seats.
ROUNDS = 2

# The arrays, by their names in the file. Each has one more axis in front, for the phase.
SHAPES = {
    "suit": (2, SUIT_FLAGS, WIDTH),  # As trump, and as plain.
    "facts": (FEATURES * FEATURE_VALUES, 2 * WIDTH),  # A row for each value of each feature.
    "hand": (2 * WIDTH, 2 * WIDTH),  # From the suits' embeddings to the hand's.
    "neighbours": (ROUNDS, 2 * WIDTH, 3 * WIDTH),  # Messages to itself and both neighbours.
    "everyone": (ROUNDS, 2 * WIDTH, WIDTH),  # The message from the mean hand.
    "bias": (ROUNDS, WIDTH),
    "revision": (ROUNDS, WIDTH, 2 * WIDTH),  # From the messages to a residual update of the hand.
    "out": (2 * WIDTH,),  # From the hand to its logit.
}


@dataclass(frozen=True, eq=False)
class Weights:
    """A network: its ``arrays``, and ``about``, the command, seed and budget that made it."""

    arrays: dict[str, Array]
    about: dict[str, Any]

    @property
    def digest(self) -> int:
        """A hash of the arrays alone. It has 48 bits, so that a JavaScript number holds it."""
        data = b"".join(self.arrays[name].astype("<f4").tobytes() for name in SHAPES)
        return int.from_bytes(hashlib.sha256(data).digest()[:6])


def save_weights(weights: Weights, path: Path) -> None:
    header = json.dumps({"version": FORMAT_VERSION, "about": weights.about}).encode()
    arrays: dict[str, Any] = {"header": np.frombuffer(header, np.uint8), **weights.arrays}
    buffer = io.BytesIO()
    np.savez_compressed(buffer, **arrays)
    write_atomically(path, buffer.getvalue())


def load_weights(path: str | os.PathLike[str] | None = None) -> Weights:
    """Read a network's file, by default the one that comes with nlk."""
    source = _BUNDLED if path is None else Path(path)
    try:
        status = source.stat()
        return _read(source, (status.st_ino, status.st_mtime_ns, status.st_size))
    except OSError as error:
        raise NlkError(f"{source}: cannot be read: {error.strerror}") from None
    except NlkError as error:
        raise NlkError(f"{source}: {error}") from None


@lru_cache(maxsize=12)
def _read(source: Path, _revision: object) -> Weights:
    with source.open("rb") as file:
        return _parse(file.read(MAX_BYTES + 1))


def _parse(data: bytes) -> Weights:
    try:
        too_big = len(data) > MAX_BYTES or _unpacked_size(data) > MAX_BYTES
        if too_big:
            raise NlkError(f"a network has at most {MAX_BYTES:,} bytes")
        with np.load(io.BytesIO(data), allow_pickle=False) as archive:
            header = json.loads(archive["header"].tobytes())
            if header["version"] != FORMAT_VERSION:
                raise NlkError(
                    f"this nlk reads network version {FORMAT_VERSION}; a newer one may read it"
                )
            weights = Weights({name: archive[name] for name in SHAPES}, dict(header["about"]))
    except NlkError:
        raise
    except READ_ERRORS as error:
        raise NlkError(f"not an NLK network, or damaged ({error})") from None
    for name, array in weights.arrays.items():
        if array.shape != (2, *SHAPES[name]) or array.dtype != np.float32:
            raise NlkError(f"damaged: {name} has the wrong shape or type")
        if not np.isfinite(array).all():
            raise NlkError(f"damaged: {name} holds a value that is not a number")
    return weights


# All that reading a damaged archive can raise.
READ_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(KeyError, MemoryError, TypeError, ValueError),
)


def _unpacked_size(data: bytes) -> int:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return sum(member.file_size for member in archive.infolist())
