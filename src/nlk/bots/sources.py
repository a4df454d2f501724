"""Imports an author's modules, here and on workers that may lack them or hold older ones."""

import atexit
import hashlib
import importlib
import importlib.util
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType

Folders = tuple[Path, ...]  # Where to look for a module, in order.

_INSTALLED = {"site-packages", "dist-packages"}

# Imports change what the whole process sees, and a Dask worker has several threads.
lock = threading.RLock()
# The authors' modules imported from here, each with the folders searched, its file and its text.
_imported: dict[str, tuple[Folders, Path, bytes]] = {}


@dataclass(frozen=True, slots=True)
class Sources:
    """The Python files that a bot has imported from its author's folder.

    Attributes:
        folder: Where they are on the author's machine. A ``Path`` of Windows would not unpickle
            on other systems.
        files: Each one's path within the folder, and its content.
        behind: Those from the current folder, for a bot that is named by a file in another.
    """

    folder: str
    files: tuple[tuple[str, bytes], ...]
    behind: "Sources | None" = None

    @property
    def digest(self) -> str:
        files = self.files + (self.behind.files if self.behind else ())
        return hashlib.sha256(repr(files).encode()).hexdigest()

    def locate(self) -> Folders:
        """Folders with these very files: the author's if they have them, or else copies."""
        is_intact = all(_read(Path(self.folder, name)) == text for name, text in self.files)
        first = Path(self.folder) if is_intact else _copy(self.files)
        return (first, *self.behind.locate()) if self.behind else (first,)


def collect(folder: Path, *more: Path) -> Sources:
    """The modules in use that were found in ``folder``, and ``more`` of its files."""
    paths = sorted({*_modules_in(folder).values(), *more})
    files = ((path.relative_to(folder).as_posix(), _read(path)) for path in paths)
    return Sources(str(folder), tuple(files))


def home_of(module: str) -> Path | None:
    """The folder that an imported module was found in, unless it is an installed one."""
    file = getattr(sys.modules.get(module), "__file__", None)
    if not file or module.partition(".")[0] in {"nlk", *sys.stdlib_module_names}:
        return None
    path = Path(file).absolute()
    depth = module.count(".") + (path.stem == "__init__")
    return None if _INSTALLED & set(path.parts) else path.parents[depth]


def import_from(folders: Folders, module: str) -> ModuleType:
    """Import a module, or run a file whose name ends in ``.py``, from ``folders``."""
    with importing_from(folders):
        if module.endswith(".py"):
            return _run_file(folders, module)
        return importlib.import_module(module)


@contextmanager
def importing_from(folders: Folders) -> Iterator[None]:
    """Look in ``folders`` first, as for a script there. They stay on the path, for late imports.

    Modules that were imported for a bot in another folder, or that have been edited since, are
    forgotten first. So two versions of a bot can meet, and a lasting worker plays the newest.
    """
    with lock:
        if any(home != folders or _read(path) != text for home, path, text in _imported.values()):
            _forget()
        for folder in reversed(folders):
            if str(folder) in sys.path:
                sys.path.remove(str(folder))
            sys.path.insert(0, str(folder))
        importlib.invalidate_caches()
        before = set(sys.modules)
        try:
            yield
        finally:
            for folder in folders:
                for name, path in _modules_in(folder).items():
                    if name not in before:
                        _imported[name] = folders, path, _read(path)


def _run_file(folders: Folders, file: str) -> ModuleType:
    """Under a name of its own, as the file may be called ``random.py``."""
    path = folders[0] / file
    name = "_nlk_bot_" + hashlib.sha256(bytes(path) + _read(path)).hexdigest()[:16]
    if name not in _imported:
        spec = importlib.util.spec_from_file_location(name, path)
        assert spec
        assert spec.loader
        sys.modules[name] = module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        _imported[name] = folders, path, _read(path)
    return sys.modules[name]


def _forget() -> None:
    for name, (_, path, text) in _imported.items():
        sys.modules.pop(name, None)
        package, _, last = name.rpartition(".")
        if package in sys.modules:  # One without an __init__.py stays, and would still offer it.
            vars(sys.modules[package]).pop(last, None)
        if _read(path) != text:  # Python's cache of bytecode misses an edit within one second.
            with suppress(OSError):
                Path(importlib.util.cache_from_source(str(path))).unlink()
    _imported.clear()


def _modules_in(folder: Path) -> dict[str, Path]:
    tops = {path.name.removesuffix(".py") for path in folder.glob("*")} - {"__main__"}
    names = [name for name in list(sys.modules) if name.partition(".")[0] in tops]
    files = {name: sys.modules[name].__file__ or "" for name in names if home_of(name) == folder}
    return {name: Path(file).absolute() for name, file in files.items() if file.endswith(".py")}


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


@cache
def _copy(files: tuple[tuple[str, bytes], ...]) -> Path:
    folder = Path(tempfile.mkdtemp(prefix="nlk-bot-")).resolve()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    for name, text in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text)
    return folder
