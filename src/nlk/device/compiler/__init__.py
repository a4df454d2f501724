"""Compile the engine's Numba source to one WebAssembly module, with the bundled network in it.

``lowering`` turns Numba's LLVM IR into an object file, ``exports`` gives that its memory and the
functions that JavaScript calls, and the linker comes from ``ziglang``. The module imports nothing.
web/device/engine.js shows how to use it.
"""

import hashlib
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from nlk.extras import require
from nlk.kernel.cache import cache_root
from nlk.kernel.integrity import read_checked, report_damage, with_checksum
from nlk.record.files import write_atomically
from nlk.rules import NlkError

MODULE_FILE = "engine.wasm"

_PACKAGE = Path(__file__).parents[2]
_SOURCES = ("rules", "kernel", "engine", "device/compiler")
_TOOLS = ("numba", "llvmlite", "numpy", "ziglang")
_MODULES_KEPT = 8
# Numba is to leave its IR as it is, with nothing in it that is chosen for this machine.
_SETTINGS = {"NLK_TARGET": "wasm", "NUMBA_CPU_NAME": "generic", "NUMBA_OPT": "0"}
# With the stack first, an overflow traps. Otherwise it would overwrite data.
_LINKER_FLAGS = "--no-entry --export-dynamic --strip-all --stack-first --no-growable-memory"


def build_engine(folder: Path) -> Path:
    """Write :func:`engine_module` into a folder, and return the file's path."""
    module = engine_module()
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / MODULE_FILE, module)
    return folder / MODULE_FILE


def engine_module() -> bytes:
    """The module. Compiling it takes about half a minute, unless the cache has it.

    Raises:
        NlkError: A tool is missing, or failed.
    """
    require("site", "ziglang")
    cached = cache_root() / "webassembly" / f"{source_key()}.wasm"
    if (kept := read_checked(cached)) is not None:
        return kept
    if os.path.exists(cached):
        report_damage(cached)
    module = _compile()
    with suppress(OSError):  # Without a cache, the next build only takes longer.
        _keep(cached, module)
    return module


def source_key() -> str:
    """A hash of all that decides the module, and of nothing else, such as where the sources lie."""
    digest = hashlib.sha256(repr([sys.version_info[:2], *map(metadata.version, _TOOLS)]).encode())
    for package in _SOURCES:
        for source in sorted((_PACKAGE / package).rglob("*")):
            if source.suffix in (".py", ".npz"):
                name = source.relative_to(_PACKAGE).as_posix()
                digest.update(f"\0{name}\0".encode() + source.read_bytes())
    return digest.hexdigest()[:16]


def _compile() -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        code, module = Path(scratch, "engine.o"), Path(scratch, MODULE_FILE)
        # In a process of its own, as Numba reads its settings once, and the kernel its target.
        _run("compiler", scratch, f"{__name__}.lowering", code)
        _run("linker", scratch, "ziglang", "wasm-ld", *_LINKER_FLAGS.split(), code, "-o", module)
        return module.read_bytes()


def _run(tool: str, folder: str, module: str, *arguments: str | Path) -> None:
    """Run a Python module, away from the user's own Numba settings and ``.numba_config.yaml``."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    paths = os.pathsep.join(map(os.path.abspath, sys.path))
    done = subprocess.run(
        [sys.executable, "-m", module, *arguments],
        cwd=folder,
        env=env | _SETTINGS | {"PYTHONPATH": paths},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise NlkError(f"the engine's {tool} failed:\n{done.stderr.strip()[-2000:]}")


def _keep(path: Path, module: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, with_checksum(path.name, module))
    for old in sorted(path.parent.glob("*.wasm"), key=os.path.getmtime)[:-_MODULES_KEPT]:
        old.unlink()
