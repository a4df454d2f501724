"""Get the engine ready without keeping anyone waiting. This module does not import Numba."""

import atexit
import logging
import subprocess
import sys
import threading
from contextlib import closing
from functools import cache

from nlk.kernel.cache import cache_folder
from nlk.rules import Card, Shedding, Suit, View

log = logging.getLogger(__name__)

_DONE = "compiled"


def is_compiled() -> bool:
    """If so, starting takes a second or two. If not, it may take a minute."""
    folder = cache_folder()
    return folder is not None and (folder / _DONE).exists()


@cache
def start_engine() -> threading.Thread:
    """Load the engine in the background. It is ready when the thread has ended."""
    thread = threading.Thread(target=_start, name="nlk-warm-up", daemon=True)
    thread.start()
    return thread


@cache
def wait_for_engine() -> None:
    if not is_compiled():
        log.warning("Compiling the engine. This is needed once, and can take a minute.")
    thread = start_engine()
    while thread.is_alive():
        thread.join(0.2)  # In short waits, as Windows lets no Ctrl-C into a long one.


def _start() -> None:
    try:
        if cache_folder() and not is_compiled():
            # In a process of its own it takes no turns from a game, and can be ended at any time.
            null = subprocess.DEVNULL
            command = [sys.executable, "-P", "-m", __name__]
            compiler = subprocess.Popen(command, stdin=null, stdout=null, stderr=null)
            atexit.register(compiler.kill)
            compiler.wait()
        _exercise()
    except Exception as error:  # Whoever needs the engine will meet it again, and can handle it.
        log.error("The engine did not start: %s", error)


def _exercise() -> None:
    from nlk.engine.playouts import play_out
    from nlk.engine.search import think
    from nlk.engine.weights import load_weights

    for third in ("", "7s"):  # One ending for the solver, and one for the search.
        texts = ("7c 8d", "9c 7d", third, "")
        hands = tuple(frozenset(map(Card.parse, hand.split())) for hand in texts)
        view = View.at(Shedding.at_lead(hands, 0, Suit.HEARTS))
        think(view, load_weights(), 100, playing=True)
    play_out(view, load_weights(), 1)
    if folder := cache_folder():
        (folder / _DONE).touch()


def _compile_once() -> None:
    """Commands that start together take turns, and all but the first find the work done."""
    import sqlite3

    # Of the standard library's locks, only SQLite's works everywhere and dies with its process.
    with closing(sqlite3.connect(f"{cache_folder()}/compiling.lock", timeout=600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not is_compiled():
            _exercise()


if __name__ == "__main__":
    _compile_once()
