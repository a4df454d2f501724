"""Whether moves are queueing to be saved, which the event loop's lag does not show."""

from collections import deque
from dataclasses import dataclass

from nlk.server import limits

# Seconds are counted, and not saves: all who wait for one slow commit are let go at once.
_SECONDS_JUDGED, _SLOW_SECONDS = 5, 4
_FORGOTTEN_AFTER = 20
# A few saves on a slow disk are no queue, so a second's mean is that of at least this many.
_LEAST_SAVES = 10


@dataclass(slots=True)
class _Second:
    began: float
    saves: int = 0
    waited: float = 0

    @property
    def is_slow(self) -> bool:
        return self.waited / max(self.saves, _LEAST_SAVES) > limits.MAX_SAVE_WAIT


class SaveWaits:
    """How long saves took, in the last seconds in which any ended."""

    def __init__(self) -> None:
        self._seconds: deque[_Second] = deque(maxlen=_SECONDS_JUDGED)

    def note(self, began: float, ended: float) -> None:
        if not self._seconds or ended >= self._seconds[-1].began + 1:
            self._seconds.append(_Second(ended))
        self._seconds[-1].saves += 1
        self._seconds[-1].waited += ended - began

    def is_behind(self, now: float) -> bool:
        recent = (second for second in self._seconds if now - second.began < _FORGOTTEN_AFTER)
        return sum(second.is_slow for second in recent) >= _SLOW_SECONDS
