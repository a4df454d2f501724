"""Load the backend, and compile it in the background so that no game waits for that."""

import atexit
import logging
import subprocess
import sys
import threading
from contextlib import closing
from functools import cache
from typing import Any

from nlk.engine.backend import Backend
from nlk.engine.webassembly import WebAssemblyBackend
from nlk.kernel.cache import DONE_FILE, LOCK_FILE, cache_folder
from nlk.rules import Card, NlkError, Shedding, Suit, View

log = logging.getLogger(__name__)

_COMPILE = f"from {__name__} import compile_once; compile_once()"

# Pyodide has neither Numba nor threads. There the backend is what `use_webassembly` is given.
_IN_BROWSER = sys.platform == "emscripten"
_attached: Backend | None = None


def use_webassembly(module: Any) -> None:
    """On Pyodide, take the engine from what ``loadEngine`` in web/device/engine.js returns.

    Until then :func:`is_ready` is false, and whatever needs the engine raises an ``NlkError``.
    """
    global _attached
    _attached = WebAssemblyBackend(module)


def start(wait: bool = False) -> None:
    """Begin to load the engine in the background, unless that has begun.

    Args:
        wait: Return only when it is ready. This is for a caller that is about to time the engine,
            or to start processes that all need it.
    """
    if wait:
        ready_backend()
    elif not _IN_BROWSER:
        _warm_up_thread()


def is_ready() -> bool:
    """Whether the engine would answer at once. It never blocks, and it starts the loading."""
    if _IN_BROWSER:
        return _attached is not None
    return not _warm_up_thread().is_alive()


def is_compiled() -> bool:
    """Whether the compiled code is on disk. If so, loading takes seconds; if not, a minute."""
    if _IN_BROWSER:
        return True
    folder = cache_folder()
    return folder is not None and (folder / DONE_FILE).exists()


@cache
def load_backend() -> Backend:
    """The backend, which may not be compiled yet. This is the one place that chooses it."""
    if _IN_BROWSER:
        if _attached is None:
            raise NlkError("the engine has not been loaded yet")
        return _attached
    from nlk.engine.native import NativeBackend

    return NativeBackend()


@cache
def ready_backend() -> Backend:
    """The backend, once its warm-up has ended."""
    if _IN_BROWSER:
        return load_backend()
    if not is_compiled():
        log.warning("Compiling the engine. This is needed once, and can take a minute.")
    thread = _warm_up_thread()
    while thread.is_alive():
        thread.join(0.2)  # In short waits, as Windows lets no Ctrl-C into a long one.
    return load_backend()


def compile_once() -> None:
    """Fill the cache. Processes that start together take turns, so only the first compiles."""
    import sqlite3

    # Of the standard library's locks, only SQLite's works everywhere and dies with its process.
    with closing(sqlite3.connect(f"{cache_folder()}/{LOCK_FILE}", timeout=600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not is_compiled():
            _call_everything()


@cache
def _warm_up_thread() -> threading.Thread:
    thread = threading.Thread(target=_warm_up, name="nlk-warm-up", daemon=True)
    thread.start()
    return thread


def _warm_up() -> None:
    try:
        if cache_folder() and not is_compiled():
            # A separate process does not hold our GIL, and can be ended at any time.
            null = subprocess.DEVNULL
            command = [sys.executable, "-P", "-c", _COMPILE]
            compiler = subprocess.Popen(command, stdin=null, stdout=null, stderr=null)
            atexit.register(compiler.kill)
            compiler.wait()
        _call_everything()
    except Exception as error:  # The first real call meets it again, and its caller can handle it.
        log.error("The engine did not start: %s", error)


def _call_everything() -> None:
    """Numba compiles a function, or loads it from the cache, when it is first called."""
    backend = load_backend()
    for third_hand in ("", "7s"):  # Two holders reach the solver, and three the search.
        texts = ("7c 8d", "9c 7d", third_hand, "")
        hands = tuple(frozenset(map(Card.parse, hand.split())) for hand in texts)
        view = View.at(Shedding.at_lead(hands, 0, Suit.HEARTS))
        backend.search(view, 100, None, None, playing=True)
    backend.play_out(view, 1, 0)
    if folder := cache_folder():
        (folder / DONE_FILE).touch()
