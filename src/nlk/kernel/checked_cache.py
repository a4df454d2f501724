"""Numba's cache for one function, made to treat a damaged file as one that was never written.

Numba keeps an index for each function, and a file of code for each signature. Both are pickles,
which end by themselves, so its readers pass over the checksum that follows. These classes are
private to Numba, which is one reason why its version is capped.
"""

import io
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.sigutils import normalize_signature

from nlk.kernel.integrity import read_checked, report_damage, with_checksum

# An index is written just before its code. One that is younger may still be waiting for it.
_WRITING_SECONDS = 10


class CheckedCache(FunctionCache):  # type: ignore[misc]
    """Whatever is wrong on disk, the function is compiled as if there were no cache."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, stamp)

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            found = super().load_overload(signature, context)
        except OSError:
            return None
        # Two processes that save different signatures at once can give them the same file.
        is_right = found and found.signature.args == tuple(normalize_signature(signature)[0])
        return found if is_right else None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):  # With a full disk, the next start only takes longer.
            super().save_overload(signature, compiled)


class _CheckedFiles(IndexDataCacheFile):  # type: ignore[misc]
    def load(self, key: Any) -> Any:
        index = Path(self._index_path)
        if not index.exists():
            _report_if_settled(Path(self._data_path(self._data_name(1))), missing=index)
        if (name := self._load_index().get(key)) is None:
            return None
        code = Path(self._data_path(name))
        if not code.exists():
            _report_if_settled(index, missing=code)
        return self._load_data(name) if _is_sound(code) else None

    def _load_index(self) -> Any:
        return super()._load_index() if _is_sound(Path(self._index_path)) else {}

    @contextmanager
    def _open_for_write(self, path: str) -> Iterator[io.BytesIO]:
        content = io.BytesIO()
        yield content
        with super()._open_for_write(path) as file:
            file.write(with_checksum(Path(path).name, content.getvalue()))


def _is_sound(path: Path) -> bool:
    if not path.exists():
        return False
    if read_checked(path) is None:
        report_damage(path)
        return False
    return True


def _report_if_settled(partner: Path, missing: Path) -> None:
    """A file is missed only if its partner is there, and nobody is writing the two just now."""
    with suppress(OSError):
        if time.time() - partner.stat().st_mtime > _WRITING_SECONDS:
            report_damage(missing)
