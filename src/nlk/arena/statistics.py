"""Loss shares, their intervals, and the sequential test.

The unit is a deck, not a deal: the deals of one deck share their luck, and are not independent.
"""

import math
from dataclasses import dataclass
from typing import Literal

Verdict = Literal["stronger", "not stronger"]

Z = 1.96
# A sequential test stops when the mean has strayed, so a usual 95% interval then covers as little
# as 85%. The 99% quantile brings the worst case back to 95%: see benchmarks/intervals.py.
Z_AFTER_TEST = 2.576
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

    def interval(self, z: float = Z) -> tuple[float, float]:
        """The mean's 95% interval, which holds even when losses are few or none.

        It is Wilson's score interval. That is for coin flips, so it is given the effective sample
        size: the number of flips whose mean would vary as much as ours does.

        The variance knows nothing of decks too rare to have come up, such as one that a bot loses
        from every seat. So the interval always reaches as far as those could move the mean.
        """
        p = min(self.mean / self.most, 1)
        _, unseen = _wilson(0, self.decks, z)
        low, high = p * (1 - unseen), p + (1 - p) * unseen
        if self.decks > 1 and self.variance > 1e-12 and 0 < p < 1:
            flips = self.decks * p * (1 - p) / (self.variance / self.most**2)
            least, most = _wilson(p, flips, z)
            low, high = min(low, least), max(high, most)
        return low * self.most, high * self.most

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


def _wilson(p: float, flips: float, z: float) -> tuple[float, float]:
    centre = p + z**2 / (2 * flips)
    spread = z * math.sqrt(p * (1 - p) / flips + z**2 / (4 * flips**2))
    scale = 1 + z**2 / flips
    return max((centre - spread) / scale, 0), min((centre + spread) / scale, 1)
