"""The bots as a worker runs them: each made for its seat, and stopped if it hangs."""

import multiprocessing
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from types import FrameType

from nlk.arena.contest import Contest
from nlk.arena.entrants import Entrant
from nlk.bots import Bot, BotFailure
from nlk.bots.failure import raised
from nlk.bots.outside import OutsideBot
from nlk.rules import Move, View

# A bot may take this many timeouts to be made and to make its first move of a deal.
_LOADING_FACTOR = 6


class _Programs(threading.local):
    """A thread's outside programs, by entrant. They run on from deck to deck."""

    def __init__(self) -> None:
        self.run = ""
        self.running: dict[int, OutsideBot] = {}


_programs = _Programs()


class Seat:
    """One entrant in one deal. ``prepare`` and ``choose`` raise a ``BotFailure`` if it fails."""

    def __init__(self, entrant: Entrant, make: Callable[[], Bot], timeout: float) -> None:
        self._entrant, self._make, self._timeout = entrant, make, timeout
        self._bot: Bot | None = None
        self._has_moved = False

    def prepare(self) -> None:
        """Make the bot, unless that is done. It is no part of a move's time."""
        if self._bot is None:
            with self._watched():
                self._bot = self._make()

    def choose(self, view: View) -> Move:
        assert self._bot is not None
        with self._watched():
            move = self._bot.choose(view, self._entrant.limits)
        self._has_moved = True
        return move

    def _watched(self) -> AbstractContextManager[None]:
        """A program has its own timeout, and the built-in bots keep to their limits."""
        if not self._entrant.code or not _can_interrupt():
            return nullcontext()
        seconds = self._timeout + (self._entrant.limits.ms or 0) / 1000
        return _time_limit(seconds if self._has_moved else seconds * _LOADING_FACTOR)


def seat_maker(contest: Contest) -> Callable[[int, int], Seat]:
    """A function that seats an entrant, given its index and a seed."""
    if _programs.run != contest.run:
        end_programs()  # A Dask worker may still have those of an earlier run, with older code.
        _programs.run = contest.run
    entrants = [
        replace(entrant, network=network.locate()) if network else entrant
        for entrant, network in zip(contest.entrants, contest.networks, strict=True)
    ]

    def make(index: int, seed: int) -> Bot:
        if not entrants[index].is_program:
            return entrants[index].make(seed)
        return _programs.running.setdefault(index, entrants[index].outside(contest.timeout))

    return lambda index, seed: Seat(entrants[index], lambda: make(index, seed), contest.timeout)


def end_programs() -> None:
    """End this thread's programs. Otherwise they end when this process closes their input."""
    while _programs.running:
        _programs.running.popitem()[1].close()


class _Overdue(BaseException):
    """Not an ``Exception``, so that a bot's own ``except Exception`` lets it through."""


def _can_interrupt() -> bool:
    """Only a local worker has the alarm signal to itself, and Windows has none."""
    is_worker = multiprocessing.parent_process() is not None
    is_main = threading.current_thread() is threading.main_thread()
    return is_worker and is_main and sys.platform != "win32"


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    signal.signal(signal.SIGALRM, _interrupt)
    try:
        try:
            signal.setitimer(signal.ITIMER_REAL, seconds, seconds)
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    except _Overdue as overdue:
        failure = BotFailure(f"hung: no answer in {seconds:g} s")
        failure.trace = raised(overdue).trace
        raise failure from None


def _interrupt(_signal: int, frame: FrameType | None) -> None:
    # A bot that asks the engine may have to wait a minute for it to compile, which is no hang.
    callers = (caller.f_globals.get("__name__") for caller, _ in traceback.walk_stack(frame))
    if "nlk.engine.loading" not in callers:
        raise _Overdue
