"""A training run's folder, from which a killed run goes on."""

import io
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from nlk.engine.network.layout import ARRAYS
from nlk.engine.network.weights import READ_ERRORS
from nlk.kernel.jit import Array
from nlk.record.files import write_atomically
from nlk.rules import NlkError

FORMAT_VERSION = 2


@dataclass
class Progress:
    """How far a run has come. A checkpoint stores it under these names.

    Attributes:
        plan: The fields of the run's ``Plan``.
        seconds: The time spent on learning.
        rounds: The rounds of self-play that were learned from.
        deals: Their deals.
        examples: Their examples.
        curve: The training error at each checkpoint.
        trials: The result of each trial at the gate.
        played_at: The share of the run that was over when the next round was set going.
        sources: A description of the start network and the league. Version 1 has none.
    """

    plan: dict[str, Any]
    seconds: float = 0
    rounds: int = 0
    deals: int = 0
    examples: int = 0
    curve: list[dict[str, float]] = field(default_factory=list)
    trials: list[dict[str, Any]] = field(default_factory=list)
    played_at: float = 0
    sources: str | None = None


@dataclass(frozen=True)
class Checkpoint:
    """All that a run needs to go on.

    Attributes:
        progress: How far it has come.
        learner: The learner's snapshot.
        playing: The arrays of the network that plays the next round. Version 1 has none.
    """

    progress: Progress
    learner: list[Array]
    playing: dict[str, Array]


class RunFolder:
    """A run's files: its best and latest networks, its checkpoint and its plot."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.best, self.latest = path / "best.npz", path / "latest.npz"
        self.plot, self._checkpoint = path / "curve.png", path / "checkpoint.npz"
        path.mkdir(parents=True, exist_ok=True)

    def save(self, checkpoint: Checkpoint) -> None:
        header = json.dumps({"version": FORMAT_VERSION, "progress": asdict(checkpoint.progress)})
        named: dict[str, Any] = {"header": np.frombuffer(header.encode(), np.uint8)}
        named |= checkpoint.playing
        buffer = io.BytesIO()
        np.savez(buffer, *checkpoint.learner, **named)
        write_atomically(self._checkpoint, buffer.getvalue())

    def load(self) -> Checkpoint | None:
        if not self._checkpoint.exists():
            return None
        try:
            with np.load(io.BytesIO(self._checkpoint.read_bytes()), allow_pickle=False) as archive:
                header = json.loads(archive["header"].tobytes())
                if header["version"] not in (1, FORMAT_VERSION):
                    raise ValueError(f"its version is not 1 or {FORMAT_VERSION}")
                playing = {name: archive[name] for name in ARRAYS if header["version"] > 1}
                leaves = range(len(archive.files) - 1 - len(playing))
                learner = [archive[f"arr_{index}"] for index in leaves]
                return Checkpoint(Progress(**header["progress"]), learner, playing)
        except READ_ERRORS as error:
            raise NlkError(
                f"{self._checkpoint} is damaged ({error}). "
                f"To keep what was learned, train in a new folder with --start {self.latest}"
            ) from None
