"""Interrupt an author's bot that hangs."""

import multiprocessing
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from types import FrameType
from typing import TypeVar

from nlk.bots import BotFailure
from nlk.bots.failure import is_machinery

T = TypeVar("T")


class Overdue(BaseException):
    """Not an ``Exception``, so that a bot's own ``except Exception`` lets it through."""


def call_within(seconds: float, call: Callable[[], T]) -> T:
    """What ``call`` returns, or after ``seconds`` a ``BotFailure`` that shows where it was stuck.

    Only a local worker has the alarm signal to itself, and Windows has none. Elsewhere the call
    takes as long as it likes.
    """
    is_worker = multiprocessing.parent_process() is not None
    is_main = threading.current_thread() is threading.main_thread()
    if sys.platform == "win32" or not (is_worker and is_main):
        return call()
    signal.signal(signal.SIGALRM, _interrupt)
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds, seconds)
        return call()
    except Overdue as overdue:
        stuck = overdue
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    failure = BotFailure(f"hung: no answer in {seconds:g} s")
    frames = traceback.extract_tb(stuck.__traceback__)
    own = [at for at in frames if at.filename != __file__ and not is_machinery(at.filename)]
    failure.trace = "".join(["It was here (most recent call last):\n", *traceback.format_list(own)])
    raise failure


def _interrupt(_signal: int, frame: FrameType | None) -> None:
    # A bot that asks the engine may have to wait a minute for it to compile, which is no hang.
    callers = [caller.f_globals.get("__name__") for caller, _ in traceback.walk_stack(frame)]
    has_returned = callers[0] == __name__
    if "nlk.engine.loading" not in callers and not has_returned:
        raise Overdue
