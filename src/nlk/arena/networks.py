"""Keep a run to the networks that it began with, on any worker, even if their files change."""

import atexit
import hashlib
import shutil
import tempfile
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files
from pathlib import Path

from nlk.arena.entrants import Entrant
from nlk.rules import NlkError

_BUNDLED = files("nlk.engine") / "network.npz"


@dataclass(frozen=True, slots=True)
class Network:
    """A bot's network.

    Attributes:
        digest: The SHA-256 of its file.
        data: The file's content, unless it is the bundled one, which every worker has.
        copy: Where the caller keeps a copy for the length of the run.
    """

    digest: str
    data: bytes | None = field(default=None, repr=False)
    copy: Path | None = None

    def copied_to(self, folder: Path) -> "Network":
        if not self.data:
            return self
        path = folder / f"{self.digest}.npz"
        path.write_bytes(self.data)
        return replace(self, copy=path)

    def locate(self) -> Path | None:
        """On a worker: a file with this very network, or ``None`` for the bundled one."""
        if self.data:
            return self.copy if self.copy and self.copy.exists() else _own_copy(self.data)
        if _digest(_BUNDLED.read_bytes()) != self.digest:
            raise NlkError("a worker's nlk comes with another network than this run began with")
        return None


def network_of(entrant: Entrant) -> Network | None:
    if not entrant.needs_engine:
        return None
    try:
        data = (entrant.network or _BUNDLED).read_bytes()
    except OSError as error:
        raise NlkError(f"{error.filename}: cannot be read: {error.strerror}") from None
    return Network(_digest(data), data if entrant.network else None)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@cache
def _own_copy(data: bytes) -> Path:
    folder = Path(tempfile.mkdtemp(prefix="nlk-network-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    path = folder / "network.npz"
    path.write_bytes(data)
    return path
