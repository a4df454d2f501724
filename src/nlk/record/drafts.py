"""Hidden drafts, which do not outlive the work that they are for.

An exception removes a draft as it passes, and so do SIGTERM and SIGHUP. What a killed process
leaves is removed by the next one that writes in that folder.
"""

import os
import re
import secrets
import shutil
import signal
import sys
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

# SQLite keeps these beside a database, and a backup's draft is one.
_COMPANIONS = ("-journal", "-wal", "-shm")
_DRAFT = re.compile(
    r"\.nlk-(?:(?P<machine>[0-9a-f]{8})-(?P<process>[0-9]{1,9})-)?[0-9a-f]{12}\.tmp"
    rf"(?:{'|'.join(_COMPANIONS)})?"
)
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
# Where its process cannot be asked after, a draft counts as abandoned once it has lain this long.
_ABANDONED_SECONDS = 24 * 3600

_in_use: set[Path] = set()


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A free name in a folder. The file or folder of that name is gone afterwards."""
    _sweep(folder)
    draft = folder / f".nlk-{_machine()}-{os.getpid()}-{secrets.token_hex(6)}.tmp"
    with _tidying_on_signals():
        try:
            _in_use.add(draft)
            yield draft
        finally:
            _remove(draft)
            _in_use.discard(draft)


@contextmanager
def _tidying_on_signals() -> Iterator[None]:
    """Take over only the signals that would end the process at once. Others have their owners."""
    may_handle = threading.current_thread() is threading.main_thread()
    taken = [
        stop for stop in _STOP_SIGNALS if may_handle and signal.getsignal(stop) == signal.SIG_DFL
    ]
    for stop in taken:
        signal.signal(stop, _tidy_and_stop)
    try:
        yield
    finally:
        for stop in taken:
            if signal.getsignal(stop) is _tidy_and_stop:
                signal.signal(stop, signal.SIG_DFL)


def _tidy_and_stop(stop: int, _frame: object) -> None:
    for draft in list(_in_use):
        _remove(draft)
    signal.signal(stop, signal.SIG_DFL)
    signal.raise_signal(stop)
    os._exit(128 + stop)  # A container's first process is immune to the default.


def _remove(draft: Path) -> None:
    """It never raises, as that would hide the error which ended the work."""
    shutil.rmtree(draft, ignore_errors=True)
    for ending in ("", *_COMPANIONS):
        with suppress(OSError):
            os.unlink(f"{draft}{ending}")


@lru_cache(maxsize=16)  # Once for a folder, not for each of an export's thousands of files.
def _sweep(folder: Path) -> None:
    with suppress(OSError):
        for name in os.listdir(folder):
            if (parts := _DRAFT.fullmatch(name)) and _is_abandoned(folder / name, parts):
                _remove(folder / name)


def _is_abandoned(draft: Path, parts: re.Match[str]) -> bool:
    try:
        # On Windows, signal 0 is not a question but Ctrl-C.
        if parts["machine"] != _machine() or sys.platform == "win32":
            return time.time() - draft.lstat().st_mtime > _ABANDONED_SECONDS
        os.kill(int(parts["process"]), 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False


def _machine() -> str:
    """Eight hex digits for the computer or container within which process ids mean the same."""
    place = os.uname().nodename if hasattr(os, "uname") else ""
    with suppress(OSError):
        place += os.readlink("/proc/self/ns/pid")
    return f"{zlib.crc32(os.fsencode(place)):08x}"
