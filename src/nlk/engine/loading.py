"""Load the backend, and compile it in the background so that no game waits for that."""

import atexit
import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from nlk.engine.backend import Backend
from nlk.engine.webassembly import WebAssemblyBackend
from nlk.kernel import integrity
from nlk.kernel.cache import LOCK_FILE, cache_folder
from nlk.rules import Card, NlkError, Shedding, Suit, View

log = logging.getLogger(__name__)

_COMPILE = f"from {__name__} import compile_once; compile_once()"

# Pyodide has neither Numba nor threads. There the backend is what `use_webassembly` is given.
_IN_BROWSER = sys.platform == "emscripten"
_attached: Backend | None = None

_RETRY_SECONDS = 30
# When the engine may be tried again, on the monotonic clock. It is None unless the engine is down.
_retry_at: float | None = None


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
    """Whether a call would not have to wait. It never blocks, and it starts the loading.

    If the loading has failed, the call fails too: see :func:`is_down`.
    """
    if _IN_BROWSER:
        return _attached is not None
    return not _warm_up_thread().is_alive()


def is_down() -> bool:
    """Whether the engine failed to start. The log says why. One that is compiling is not down.

    It never blocks. Being asked makes it try again in the background, twice a minute at most.
    """
    global _retry_at
    if _retry_at is None:
        return False
    if time.monotonic() >= _retry_at:
        _retry_at = float("inf")  # Until this try has ended.
        _start_warm_up()
    return True


def is_compiled() -> bool:
    """Whether sound compiled code is on disk. If so, loading takes seconds; if not, a minute."""
    if _IN_BROWSER:
        return True
    folder = cache_folder()
    return folder is not None and integrity.is_done(folder)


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
    if not _report_damage() and not is_compiled():
        log.warning("Compiling the engine. This is needed once, and can take a minute.")
    thread = _warm_up_thread()
    while thread.is_alive():
        thread.join(0.2)  # In short waits, as Windows lets no Ctrl-C into a long one.
    return load_backend()


def compile_once() -> None:
    """Fill the cache. Processes that start together take turns, so only the first compiles."""
    with _locked(Path(f"{cache_folder()}/{LOCK_FILE}")):
        if not is_compiled():
            _call_everything()


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The lock only saves work, so one that cannot be had holds nobody up."""
    import sqlite3

    with ExitStack() as held:
        with suppress(OSError):
            if path.stat().st_size:  # Nothing is ever committed, so any content is damage.
                os.truncate(path, 0)
        # Of the standard library's locks, only SQLite's works everywhere and dies with its process.
        with suppress(sqlite3.Error):
            lock = held.enter_context(closing(sqlite3.connect(path, timeout=600)))
            lock.execute("BEGIN EXCLUSIVE")
        yield


@cache
def _warm_up_thread() -> threading.Thread:
    return _start_warm_up()


def _start_warm_up() -> threading.Thread:
    thread = threading.Thread(target=_warm_up, name="nlk-warm-up", daemon=True)
    thread.start()
    return thread


def _warm_up() -> None:
    global _retry_at
    try:
        if cache_folder() and not is_compiled():
            _report_damage()
            _compile_elsewhere()
        _call_everything()
    except Exception as error:  # The first real call meets it again, and its caller can handle it.
        if _retry_at is None:
            log.error("The engine did not start: %s", error)
        _retry_at = time.monotonic() + _RETRY_SECONDS
    else:
        if _retry_at is not None:
            log.warning("The engine has started after all.")
        _retry_at = None


def _report_damage() -> bool:
    folder = cache_folder()
    if damaged := folder and integrity.find_damage(folder):
        integrity.report_damage(damaged)
    return bool(damaged)


def _compile_elsewhere() -> None:
    """A separate process does not hold our GIL, and can be ended at any time."""
    null, command = subprocess.DEVNULL, [sys.executable, "-P", "-c", _COMPILE]
    with suppress(OSError):  # If none can be started, this process compiles.
        compiler = subprocess.Popen(command, stdin=null, stdout=null, stderr=null)
        atexit.register(compiler.kill)
        compiler.wait()
        atexit.unregister(compiler.kill)


def _call_everything() -> None:
    """Numba compiles a function, or loads it from the cache, when it is first called."""
    backend = load_backend()
    for third_hand in ("", "7s"):  # Two holders reach the solver, and three the search.
        texts = ("7c 8d", "9c 7d", third_hand, "")
        hands = tuple(frozenset(map(Card.parse, hand.split())) for hand in texts)
        view = View.at(Shedding.at_lead(hands, 0, Suit.HEARTS))
        backend.search(view, 100, None, None, playing=True)
    backend.play_out(view, 1, 0)
    if (folder := cache_folder()) and not integrity.is_done(folder):
        with suppress(OSError):  # The engine runs all the same.
            integrity.mark_done(folder)
