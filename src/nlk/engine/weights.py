"""A network's weights and their file: a NumPy ``.npz`` archive, read without pickle."""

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

from nlk.engine.inputs import FACT_VALUES, FACTS, RANKS
from nlk.engine.vectors import WIDTH
from nlk.kernel.jit import Array
from nlk.record.files import write_atomically
from nlk.rules import NlkError

FORMAT_VERSION = 1
MAX_BYTES = 5_000_000
_BUNDLED = Path(__file__).with_name("network.npz")

# What a card is to a seat: its own, a neighbour's, its claim, in the middle, or the one to beat.
OWN, PREVIOUS, NEXT, CLAIMED, LYING, ROLES = 0, 1, 2, 3, 4, 6
# A suit's flags: each place's roles from the bottom, and from the top; its length; the seat's turn.
FROM_TOP, LENGTH = RANKS * ROLES, 2 * RANKS * ROLES
TURN = LENGTH + RANKS + 1
SUIT_FLAGS = TURN + 4
# How often the seats hear of each other.
ROUNDS = 2

# Every array has one more axis in front, for the phase.
SHAPES = {
    "suit": (2, SUIT_FLAGS, WIDTH),  # As trump, and as plain.
    "facts": (FACTS * FACT_VALUES, 2 * WIDTH),
    "hand": (2 * WIDTH, 2 * WIDTH),
    "neighbours": (ROUNDS, 2 * WIDTH, 3 * WIDTH),
    "everyone": (ROUNDS, 2 * WIDTH, WIDTH),
    "bias": (ROUNDS, WIDTH),
    "revision": (ROUNDS, WIDTH, 2 * WIDTH),
    "out": (2 * WIDTH,),
}


@dataclass(frozen=True, eq=False)
class Weights:
    """``about`` says how they were made: the command, the seed and the budget."""

    arrays: dict[str, Array]
    about: dict[str, Any]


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
    except DAMAGE as error:
        raise NlkError(f"not an NLK network, or damaged ({error})") from None
    for name, array in weights.arrays.items():
        if array.shape != (2, *SHAPES[name]) or array.dtype != np.float32:
            raise NlkError(f"damaged: {name} has the wrong shape or type")
        if not np.isfinite(array).all():
            raise NlkError(f"damaged: {name} holds a value that is not a number")
    return weights


DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(KeyError, MemoryError, TypeError, ValueError),
)


def _unpacked_size(data: bytes) -> int:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return sum(member.file_size for member in archive.infolist())
