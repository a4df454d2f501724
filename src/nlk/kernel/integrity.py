"""Tell a sound cache from a damaged one, without importing Numba.

Garbled machine code would crash the process or, worse, run. So every file in the cache ends with a
checksum, and one that fails it is never read, but made again.
"""

import hashlib
import logging
import os
import threading
import time
from contextlib import suppress
from pathlib import Path

from nlk.kernel.cache import DONE_FILE

log = logging.getLogger(__name__)

_CHECKSUM_BYTES = hashlib.sha256().digest_size
_ABANDONED_SECONDS = 3600
_first_report = threading.Lock()  # Taken once, and never released.


def with_checksum(name: str, content: bytes) -> bytes:
    """What to store under a file name. The name counts too, so files cannot change places."""
    return content + hashlib.sha256(os.fsencode(name) + content).digest()


def read_checked(path: Path) -> bytes | None:
    """The content that was stored, or ``None`` if the file is missing, unreadable or damaged."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    content = stored[:-_CHECKSUM_BYTES]
    return content if with_checksum(path.name, content) == stored else None


def report_damage(path: Path) -> None:
    """One line in the log, however many files are damaged."""
    if _first_report.acquire(blocking=False):
        log.warning("The engine compiles again, as this file is damaged or missing: %s", path)


def mark_done(folder: Path) -> None:
    """Note that the engine is compiled, with a list of the files that it then had."""
    sound = []
    for path in sorted(folder.glob("*/*.nb[ic]")):
        if read_checked(path) is None:
            with suppress(OSError):
                path.unlink()
        else:
            sound.append(path.relative_to(folder).as_posix())
    # Others may read the list at any moment, and must not take half of it for damage.
    draft = folder / f"{DONE_FILE}.tmp.{os.urandom(8).hex()}"
    draft.write_bytes(with_checksum(DONE_FILE, "\n".join(sound).encode()))
    draft.replace(folder / DONE_FILE)
    _remove_old_drafts(folder)


def is_done(folder: Path) -> bool:
    """Whether the engine was compiled, and all that was written then is still sound."""
    return (folder / DONE_FILE).exists() and not find_damage(folder)


def find_damage(folder: Path) -> Path | None:
    """The first file that has been harmed since :func:`mark_done`. Before that there is none."""
    if not (marker := folder / DONE_FILE).exists():
        return None
    if (names := read_checked(marker)) is None:
        return marker
    listed = (folder / name for name in names.decode().splitlines())
    return next((path for path in listed if read_checked(path) is None), None)


def _remove_old_drafts(folder: Path) -> None:
    """Ours and Numba's, which a compiler that was killed in mid-write leaves."""
    for draft in folder.rglob("*.tmp.*"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()
