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

from nlk.engine.network.features import FEATURE_VALUES, IS_STRANGER
from nlk.engine.network.layout import (
    ARRAYS,
    INPUT_GROUPS,
    MAX_DEPTH,
    MIN_DEPTH,
    input_mask,
    padded,
    shapes,
)
from nlk.kernel.jit import Array
from nlk.record.files import write_atomically
from nlk.rules import NlkError
from nlk.rules.errors import quote

FORMAT_VERSION = 2
MAX_BYTES = 5_000_000
_BUNDLED = Path(__file__).parents[1] / "network.npz"
# Version 1 did not list its inputs, and had no rows for the last group.
_INPUTS_OF_VERSION_1 = ("cards", "from-top", "neighbours", "claims", "facts")
_FACT_ROWS_OF_VERSION_1 = IS_STRANGER * FEATURE_VALUES


@dataclass(frozen=True, eq=False)
class Weights:
    """A network.

    Attributes:
        arrays: Its weights, in the shapes of ``layout``.
        about: The command, seed and budget that made it.
        inputs: The groups of inputs that it was trained on. Its weights for any other are zero.
    """

    arrays: dict[str, Array]
    about: dict[str, Any]
    inputs: tuple[str, ...] = INPUT_GROUPS

    @property
    def depth(self) -> int:
        return int(self.arrays["bias"].shape[1])

    @property
    def digest(self) -> int:
        """A hash of the arrays alone. It has 48 bits, so that a JavaScript number holds it.

        Judged deals store it, so the zeros that stand for a newer input must not change it.
        """
        arrays = dict(self.arrays)
        if "strangers" not in self.inputs:
            arrays["facts"] = arrays["facts"][:, :_FACT_ROWS_OF_VERSION_1]
        data = b"".join(arrays[name].astype("<f4").tobytes() for name in ARRAYS)
        return int.from_bytes(hashlib.sha256(data).digest()[:6])


def save_weights(weights: Weights, path: Path) -> None:
    fields = {"inputs": weights.inputs, "depth": weights.depth, "about": weights.about}
    header = json.dumps({"version": FORMAT_VERSION, **fields}).encode()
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
            if header["version"] not in (1, FORMAT_VERSION):
                raise NlkError(
                    f"this nlk reads network versions up to {FORMAT_VERSION}; "
                    "a newer one may read it"
                )
            return _checked(header, {name: archive[name] for name in ARRAYS})
    except NlkError:
        raise
    except READ_ERRORS as error:
        raise NlkError(f"not an NLK network, or damaged ({error})") from None


def _checked(header: dict[str, Any], arrays: dict[str, Array]) -> Weights:
    """The network in today's layout, whichever version its file has."""
    is_old = header["version"] == 1
    inputs = _INPUTS_OF_VERSION_1 if is_old else tuple(header["inputs"])
    depth = MIN_DEPTH if is_old else header["depth"]
    for group in inputs:
        if group not in INPUT_GROUPS:
            raise NlkError(
                f"it was trained on the input {quote(str(group))}, which this nlk lacks; "
                "a newer one may read it"
            )
    if depth not in range(MIN_DEPTH, MAX_DEPTH + 1):
        raise NlkError(f"this nlk reads networks of depth {MIN_DEPTH} to {MAX_DEPTH}")
    stored, mask = shapes(depth), input_mask(inputs, depth)
    if is_old:
        stored["facts"] = (_FACT_ROWS_OF_VERSION_1, *stored["facts"][1:])
    for name, array in arrays.items():
        if array.shape != (2, *stored[name]) or array.dtype != np.float32:
            raise NlkError(f"damaged: {name} has the wrong shape or type")
        if not np.isfinite(array).all():
            raise NlkError(f"damaged: {name} holds a value that is not a number")
        arrays[name] = padded(array, (2, *mask[name].shape)) * mask[name]
    return Weights(arrays, dict(header["about"]), inputs)


# All that reading a damaged archive can raise.
READ_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(KeyError, MemoryError, TypeError, ValueError),
)


def _unpacked_size(data: bytes) -> int:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return sum(member.file_size for member in archive.infolist())
