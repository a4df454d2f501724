"""A training run's folder, from which a killed run goes on."""

import io
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from nlk.engine.network.weights import READ_ERRORS
from nlk.kernel.jit import Array
from nlk.record.files import write_atomically
from nlk.rules import NlkError

FORMAT_VERSION = 1
_PAST_KEPT = 8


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
        trials: The result of each gating match.
    """

    plan: dict[str, Any]
    seconds: float = 0
    rounds: int = 0
    deals: int = 0
    examples: int = 0
    curve: list[dict[str, float]] = field(default_factory=list)
    trials: list[dict[str, Any]] = field(default_factory=list)


class RunFolder:
    """A run's files: its best, latest and past networks, its checkpoint and its plot."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.best, self.latest = path / "best.npz", path / "latest.npz"
        self.plot, self._checkpoint = path / "curve.png", path / "checkpoint.npz"
        path.mkdir(parents=True, exist_ok=True)

    def past(self, promotion: int) -> Path:
        return self.path / f"past-{promotion % _PAST_KEPT}.npz"

    def past_networks(self) -> list[Path]:
        return sorted(self.path.glob("past-?.npz"))

    def save(self, progress: Progress, learner: list[Array]) -> None:
        header = json.dumps({"version": FORMAT_VERSION, "progress": asdict(progress)}).encode()
        buffer = io.BytesIO()
        np.savez(buffer, *learner, header=np.frombuffer(header, np.uint8))
        write_atomically(self._checkpoint, buffer.getvalue())

    def load(self) -> tuple[Progress, list[Array]] | None:
        if not self._checkpoint.exists():
            return None
        try:
            with np.load(io.BytesIO(self._checkpoint.read_bytes()), allow_pickle=False) as archive:
                header = json.loads(archive["header"].tobytes())
                if header["version"] != FORMAT_VERSION:
                    raise ValueError(f"its version is not {FORMAT_VERSION}")
                learner = [archive[f"arr_{index}"] for index in range(len(archive.files) - 1)]
                return Progress(**header["progress"]), learner
        except READ_ERRORS as error:
            raise NlkError(
                f"{self._checkpoint} is damaged ({error}). "
                f"To keep what was learned, train in a new folder with --start {self.latest}"
            ) from None
