"""Where compiled code is kept."""

import hashlib
import os
import sys
import tempfile
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).parent.parent


@cache
def cache_folder() -> Path | None:
    """A writable folder for exactly these sources, or ``None`` if there is none.

    Numba notices a change only in a function's own file, not in those that it calls.
    """
    digest = hashlib.sha256(f"{sys.version} {_PACKAGE}".encode())
    for package in ("kernel", "engine", "adapters"):
        for source in sorted((_PACKAGE / package).glob("*.py")):
            digest.update(source.read_bytes())
    root = Path(os.environ.get("NLK_CACHE") or user_cache_path("nlk", appauthor=False))
    folder = root / digest.hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder
