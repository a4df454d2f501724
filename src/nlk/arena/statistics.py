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
    """One entrant's loss shares, one for each deck, kept as running sums.

    Attributes:
        most: The highest loss share that a deck can give it. The lowest is 0.
        decks: The number of shares.
        total: Their sum.
        squares: The sum of their squares.
    """

    most: float
    decks: int = 0
    total: float = 0
    squares: float = 0

    def add(self, share: float) -> None:
        self.decks += 1
        self.total += share
        self.squares += share**2

    @property
    def mean(self) -> float:
        return self.total / self.decks

    @property
    def variance(self) -> float:
        return max(self.squares - self.total * self.mean, 0) / max(self.decks - 1, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """The mean's 95% Wilson score interval, which holds even when losses are few or none.

        Wilson's method is for coin flips, so it is given the effective sample size: the number of
        flips whose mean would vary as much as ours does.
        """
        p, flips = min(self.mean / self.most, 1), float(self.decks)
        if self.decks > 1 and self.variance > 1e-12:
            flips *= p * (1 - p) / (self.variance / self.most**2)
        elif p == 0:
            flips *= self.most
        if not flips:
            return 0, self.most
        centre = p + _Z**2 / (2 * flips)
        spread = _Z * math.sqrt(p * (1 - p) / flips + _Z**2 / (4 * flips**2))
        scale = self.most / (1 + _Z**2 / flips)
        return max(centre - spread, 0) * scale, min((centre + spread) * scale, self.most)

    def verdict(self, gain: float) -> Verdict | None:
        """Wald's sequential probability ratio test (SPRT), or ``None`` while it is undecided.

        It tells a loss share of ``1 - gain`` from one of 1, and is wrong 5% of the time each way.
        """
        if self.decks < _MIN_DECKS:
            return None
        # The floor keeps a few decks that happen to agree from deciding it.
        variance = max(self.variance, 1 / self.decks)
        log_ratio = self.decks * gain * (1 - gain / 2 - self.mean) / variance
        if abs(log_ratio) < math.log((1 - _ERROR_RATE) / _ERROR_RATE):
            return None
        return "stronger" if log_ratio > 0 else "not stronger"
