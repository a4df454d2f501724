"""The usual way to limit a rate."""

import time


class TokenBucket:
    """Allows a ``burst`` at once, and then ``rate`` a second."""

    __slots__ = ("_at", "_burst", "_left", "_rate")

    def __init__(self, burst: int, rate: float) -> None:
        self._burst, self._rate = burst, rate
        self._left, self._at = float(burst), time.monotonic()

    @property
    def is_empty(self) -> bool:
        now = time.monotonic()
        self._left, self._at = min(self._burst, self._left + (now - self._at) * self._rate), now
        return self._left < 1

    def take(self, cost: int = 1) -> bool:
        """A large cost may leave a debt, which has to pass before the next."""
        if self.is_empty:
            return False
        self._left -= cost
        return True
