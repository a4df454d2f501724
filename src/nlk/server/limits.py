"""How much the server accepts. ``docs/hosting.md`` lists the same figures."""

import time
from collections import OrderedDict

MAX_MESSAGE = 2048
MAX_NAME = 20
MAX_WATCHERS = 50
MAX_DEVICES = 8  # Connections of one player, counting those that died unnoticed.
MAX_TABLES = 1000
MAX_LAG = 0.05  # Seconds. While the event loop runs later than this, new tables are refused.
MAX_UPLOAD = 200_000
MAX_STUDY_MOVES = 4000
MAX_REVIEWS_WAITING = 20
MAX_UNSENT = 64  # Messages that may wait for a slow client before it is dropped.

# Each is so many at once, and then so many a second.
MESSAGES = (120, 40.0)  # On one connection.
REACTIONS = (4, 0.5)  # On one connection.
HINTS = (20, 2.0)  # On one connection.
NEW_TABLES = (40, 0.1)  # From one address.
MISSES = (60, 0.5)  # Codes and links that lead nowhere, from one address.
REVIEWS = (30, 0.1)  # Uploads, and reviews that are not yet stored, from one address.
LOOKUPS = (600, 20.0)  # API calls from one address. One that replays moves counts more.
MOVES_A_LOOKUP = 100

_ADDRESSES_KEPT = 20_000


class Allowance:
    """A token bucket."""

    __slots__ = ("_at", "_burst", "_left", "_rate")

    def __init__(self, burst: int, rate: float) -> None:
        self._burst, self._rate = burst, rate
        self._left, self._at = float(burst), time.monotonic()

    @property
    def spent(self) -> bool:
        now = time.monotonic()
        self._left, self._at = min(self._burst, self._left + (now - self._at) * self._rate), now
        return self._left < 1

    def take(self, cost: int = 1) -> bool:
        """A large cost may leave a debt, which has to pass before the next."""
        if self.spent:
            return False
        self._left -= cost
        return True


class ByAddress:
    """An allowance for each address. The one that was heard from longest ago is forgotten."""

    def __init__(self, burst: int, rate: float) -> None:
        self._limit = burst, rate
        self._allowances: OrderedDict[str, Allowance] = OrderedDict()

    def __getitem__(self, address: str) -> Allowance:
        allowance = self._allowances.pop(address, None) or Allowance(*self._limit)
        self._allowances[address] = allowance
        if len(self._allowances) > _ADDRESSES_KEPT:
            self._allowances.popitem(last=False)
        return allowance
