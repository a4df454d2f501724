"""Save a game when its terminal is closed or the system shuts down."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_STOPS = [stop for stop in signal.Signals if stop.name in ("SIGHUP", "SIGTERM")]


class _Stopped(BaseException):
    """Not an ``Exception``, so that it is never taken for a bot's fault."""


@contextmanager
def saving_on_signals(save: Callable[[], None]) -> Iterator[None]:
    """At SIGHUP or SIGTERM, leave the block, call ``save``, and only then end by that signal.

    A signal that is ignored, as under ``nohup``, stays ignored.
    """
    may_handle = threading.current_thread() is threading.main_thread()
    taken = [stop for stop in _STOPS if may_handle and signal.getsignal(stop) == signal.SIG_DFL]
    received: list[int] = []

    def leave(stop: int, _frame: object) -> None:
        received.append(stop)
        if len(received) == 1:  # A closed terminal may send two, and the save must finish.
            raise _Stopped

    try:
        for stop in taken:
            signal.signal(stop, leave)
        yield
    finally:
        if received:
            save()
        for stop in taken:
            signal.signal(stop, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
            raise SystemExit(128 + received[0])  # A container's first process is immune to it.
