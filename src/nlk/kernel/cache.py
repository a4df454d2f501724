"""The folder in which compiled code is kept. Finding it does not import Numba.

Numba notices a change only in a function's own file, not in the functions and constants that it
uses. So the folder is named by a hash of everything that decides the machine code.
"""

import hashlib
import os
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

# The packages that hold compiled functions, and those that their files import: a constant from
# there would be compiled in.
SOURCES = ("rules", "kernel", "engine", "adapters", "training", "analysis")
# The files that the engine's loader keeps in the folder, beside Numba's subfolders.
DONE_FILE, LOCK_FILE = "compiled", "compiling.lock"

_PACKAGE = Path(__file__).parent.parent
_LIBRARIES = ("numba", "llvmlite", "numpy")
_NUMBA_SETTINGS = ("ENABLE_AVX", "OPT", "BOUNDSCHECK", "DISABLE_JIT")
# Another folder is deleted only if it is neither among the last few used nor used lately.
_FOLDERS_KEPT, _SECONDS_KEPT = 4, 2 * 24 * 3600
_OUR_ENTRY = re.compile(
    rf"{DONE_FILE}(\.tmp\.\w+)?|{re.escape(LOCK_FILE)}(-journal)?|\w+_[0-9a-f]{{40}}"
)


def cache_root() -> Path:
    """The folder that holds every build's cache. It may not exist yet."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("NLK_CACHE") or user_cache_path("nlk", appauthor=False))


@cache
def cache_folder() -> Path | None:
    """A writable folder for this build of the engine, or ``None`` if there is none."""
    root = cache_root()
    folder = root / cache_key()
    try:
        is_new = not folder.exists()
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    with suppress(OSError):
        os.utime(folder)  # Records when it was last used.
        if is_new:
            _remove_stale_folders(root)
    return folder


def cache_key() -> str:
    """Sixteen hex digits that change with the sources, the libraries and the processor."""
    digest = hashlib.sha256(repr([sys.version, str(_PACKAGE), *_compiler(), *_cpu()]).encode())
    for package in SOURCES:
        for source in sorted((_PACKAGE / package).rglob("*.py")):
            digest.update(f"\0{source.relative_to(_PACKAGE)}\0".encode() + source.read_bytes())
    return digest.hexdigest()[:16]


def _compiler() -> Iterator[object]:
    """The libraries' versions, and those of Numba's settings that change its output."""
    from importlib import metadata

    for library in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            yield metadata.version(library)
    yield from (os.environ.get(f"NUMBA_{setting}") for setting in _NUMBA_SETTINGS)
    with suppress(OSError):
        yield Path(".numba_config.yaml").read_bytes()  # Numba looks in the current folder.


def _cpu() -> tuple[str, str]:
    """The name and features of the processor that Numba compiles for, found as Numba does."""
    from llvmlite import binding

    name = os.environ.get("NUMBA_CPU_NAME", binding.get_host_cpu_name())
    features = ""
    if name.lower() != "generic":
        with suppress(RuntimeError):  # LLVM cannot list them on every system.
            features = binding.get_host_cpu_features().flatten()
    return name, os.environ.get("NUMBA_CPU_FEATURES", features)


def _remove_stale_folders(root: Path) -> None:
    """Every upgrade leaves a folder behind, and nothing else would ever remove it."""
    last_used = {path: path.stat().st_mtime for path in root.iterdir() if _is_ours(path)}
    for path in sorted(last_used, key=last_used.__getitem__)[:-_FOLDERS_KEPT]:
        if time.time() - last_used[path] > _SECONDS_KEPT:
            shutil.rmtree(path, ignore_errors=True)


def _is_ours(path: Path) -> bool:
    """``NLK_CACHE`` may name a folder that also holds other things."""
    return (
        bool(re.fullmatch("[0-9a-f]{16}", path.name))
        and path.is_dir()
        and all(_OUR_ENTRY.fullmatch(entry.name) for entry in path.iterdir())
    )
