"""Loss shares, their intervals, and the sequential test.

The unit is a deck, not a deal: the deals of one deck share their luck, and are not independent.
"""

import math
from dataclasses import dataclass
from typing import Literal

Verdict = Literal["stronger", "not stronger"]

_Z = 1.96
_ERROR_RATE = 0.05
_MIN_DECKS = 30


@dataclass
class Sample:
    """Each deck's loss share, which lies between 0 and ``most``."""

    most: float
    decks: int = 0
    total: float = 0
    squares: float = 0

    def add(self, share: float) -> None:
        self.decks, self.total, self.squares = (
            self.decks + 1,
            self.total + share,
            self.squares + share**2,
        )

    @property
    def mean(self) -> float:
        return self.total / self.decks

    @property
    def variance(self) -> float:
        return max(self.squares - self.total * self.mean, 0) / max(self.decks - 1, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """95%, by Wilson's score method, which stays honest when losses are few or none.

        The number of trials is that of the coin flips whose mean would vary as much as ours.
        """
        p, trials = min(self.mean / self.most, 1), float(self.decks)
        if self.decks > 1 and self.variance > 1e-12:
            trials *= p * (1 - p) / (self.variance / self.most**2)
        elif p == 0:
            trials *= self.most
        if not trials:
            return 0, self.most
        centre = p + _Z**2 / (2 * trials)
        spread = _Z * math.sqrt(p * (1 - p) / trials + _Z**2 / (4 * trials**2))
        scale = self.most / (1 + _Z**2 / trials)
        return max(centre - spread, 0) * scale, min((centre + spread) * scale, self.most)

    def verdict(self, gain: float) -> Verdict | None:
        """Wald's test of a loss share of ``1 - gain`` against 1, wrong 5% of the time each way."""
        if self.decks < _MIN_DECKS:
            return None
        # The floor keeps a few decks that happen to agree from deciding it.
        variance = max(self.variance, 1 / self.decks)
        evidence = self.decks * gain * (1 - gain / 2 - self.mean) / variance
        if abs(evidence) < math.log((1 - _ERROR_RATE) / _ERROR_RATE):
            return None
        return "stronger" if evidence > 0 else "not stronger"
