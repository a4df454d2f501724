"""The bots as a worker runs them: each made for its seat, and stopped if it hangs."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from nlk.arena.alarm import call_within
from nlk.arena.contest import Contest
from nlk.arena.entrants import Entrant
from nlk.bots import Bot
from nlk.bots.outside import OutsideBot
from nlk.rules import Move, View

T = TypeVar("T")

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
            self._bot = self._in_time(self._make)

    def choose(self, view: View) -> Move:
        assert self._bot is not None
        move = self._in_time(partial(self._bot.choose, view, self._entrant.limits))
        self._has_moved = True
        return move

    def _in_time(self, call: Callable[[], T]) -> T:
        if not self._entrant.code:
            return call()  # A program has its own timeout, and a built-in bot keeps to its limits.
        seconds = self._timeout + (self._entrant.limits.ms or 0) / 1000
        return call_within(seconds if self._has_moved else seconds * _LOADING_FACTOR, call)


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
