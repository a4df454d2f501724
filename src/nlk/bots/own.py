"""Where an author's bot comes from: a name in a module, or an object. Both travel to workers."""

import hashlib
import inspect
import io
import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property, reduce
from pathlib import Path
from types import ModuleType
from typing import Any

from nlk.bots import sources
from nlk.bots.failure import BotFailure, raised
from nlk.bots.sources import Folders, Sources
from nlk.rules import NlkError
from nlk.rules.errors import quote


@dataclass(frozen=True, slots=True)
class Named:
    """What ``module:Class`` or ``file.py:Class`` names."""

    module: str
    attribute: str
    sources: Sources

    @property
    def digest(self) -> str:
        return self.sources.digest

    def load(self) -> Any:
        return _attribute(_module(self.sources, self.module), self.attribute)


def find(place: str, attribute: str) -> "Named | Given":
    """Import a module or a file, from the current folder. Raises a :class:`BotFailure`."""
    if place == "__main__":  # A worker has another.
        return Given(_attribute(sys.modules[place], attribute))
    here = Path.cwd().resolve()
    if place.endswith(".py"):
        path = Path(place).expanduser().resolve()
        if not path.is_file():
            raise BotFailure(f"cannot be loaded: there is no file {quote(str(path), 200)}")
        is_here = path.parent == here
        _attribute(_import((here,) if is_here else (path.parent, here), path.name), attribute)
        behind = None if is_here else sources.collect(here)
        files = replace(sources.collect(path.parent, path), behind=behind)
        return Named(path.name, attribute, files)
    _attribute(_import((here,), place), attribute)
    return Named(place, attribute, sources.collect(sources.home_of(place) or here))


class Given:
    """An object, class or function that was handed over in Python."""

    def __init__(self, bot: Any) -> None:
        self._bot = bot
        self._code = bot if inspect.isclass(bot) or inspect.isroutine(bot) else type(bot)
        self.name: str = self._code.__name__

    @property
    def digest(self) -> str:
        """Of its code, as far as that can be read, but not of its state."""
        text = self.name
        with suppress(OSError, TypeError):
            text = inspect.getsource(self._code)
        return hashlib.sha256(text.encode()).hexdigest()

    def load(self) -> Any:
        return self._bot

    def __reduce__(self) -> tuple[Any, ...]:
        return Pickled, self._packed

    @cached_property
    def _packed(self) -> tuple[bytes, Sources, str]:
        # Unlike pickle, it can send a class of a script or a notebook.
        import cloudpickle  # type: ignore[import-untyped]

        try:
            data = cloudpickle.dumps(self._bot)
        except Exception as error:
            raise NlkError(
                f"{self.name} cannot be sent to the workers ({error}); "
                "give its class, so that each worker makes its own"
            ) from None
        folder = sources.home_of(self._code.__module__) or Path.cwd().resolve()
        return data, sources.collect(folder), self.digest


class Pickled:
    """A :class:`Given` on a worker. It is unpacked only when used, so that a fault is the bot's."""

    def __init__(self, data: bytes, files: Sources, digest: str) -> None:
        self._data, self._sources, self.digest = data, files, digest

    def load(self) -> Any:
        with _loading(), sources.importing_from(self._sources.locate()):
            return pickle.loads(self._data)


@cache
def _module(files: Sources, module: str) -> ModuleType:
    with sources.lock:
        return _import(files.locate(), module)


def _import(folders: Folders, module: str) -> ModuleType:
    with _loading():
        try:
            return sources.import_from(folders, module)
        except ModuleNotFoundError as error:
            if not f"{module}.".startswith(f"{error.name}."):
                raise
    raise BotFailure(f"cannot be loaded: there is no module {quote(module)} in {folders[0]}")


@contextmanager
def _loading() -> Iterator[None]:
    """As it loads, a module must not print into a command's output, or wait for its input."""
    with sources.lock, redirect_stdout(sys.stderr):
        stdin, sys.stdin = sys.stdin, io.StringIO()
        try:
            yield
        except (Exception, SystemExit) as error:
            raise raised(error) from error
        finally:
            sys.stdin = stdin


def _attribute(module: ModuleType, name: str) -> Any:
    try:
        return reduce(getattr, name.split("."), module)
    except AttributeError:
        bots = [key for key, value in vars(module).items() if hasattr(value, "choose")]
        known = f" (it has {', '.join(bots)})" if bots else ""
        raise BotFailure(f"cannot be loaded: the module has no {quote(name)}{known}") from None
