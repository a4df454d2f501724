"""Immutable containers that are cheap to extend, so that a move never copies a deal's past."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeVar, overload

T = TypeVar("T")

# Two levels of 64: the longest deal, of 10,000 moves, leaves a bucket with two or three keys.
_WIDTH = 64


@dataclass(frozen=True, repr=False)
class PersistentList(Sequence[T]):
    """A sequence that shares its full blocks with the one it grew from."""

    _blocks: tuple[tuple[T, ...], ...] = ()
    _tail: tuple[T, ...] = ()

    def appended(self, item: T) -> "PersistentList[T]":
        if len(self._tail) == _WIDTH:
            return PersistentList((*self._blocks, self._tail), (item,))
        return PersistentList(self._blocks, (*self._tail, item))

    def __len__(self) -> int:
        return len(self._blocks) * _WIDTH + len(self._tail)

    def __iter__(self) -> Iterator[T]:
        return chain(*self._blocks, self._tail)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            start, stop, step = index.indices(len(self))
            if step < 0:
                return list(self)[index]
            skipped = min(start // _WIDTH, len(self._blocks))
            items = list(chain(*self._blocks[skipped:], self._tail))
            return items[start - skipped * _WIDTH : max(stop - skipped * _WIDTH, 0) : step]
        block, at = divmod(range(len(self))[index], _WIDTH)
        return self._tail[at] if block == len(self._blocks) else self._blocks[block][at]

    def __repr__(self) -> str:
        return f"<{len(self)} items>"


class PersistentCounter:
    """Counts how often each key was added: a hash table whose rows are shared between copies."""

    __slots__ = ("_rows",)

    def __init__(self, keys: Iterable[Hashable] = ()) -> None:
        self._rows: tuple[tuple[tuple[Hashable, ...], ...], ...] = (((),) * _WIDTH,) * _WIDTH
        for key in keys:
            self._rows = self.add(key)[0]._rows

    def add(self, key: Hashable) -> tuple["PersistentCounter", int]:
        """A counter with the key once more, and how often that counter holds it."""
        row, column = divmod(hash(key) % _WIDTH**2, _WIDTH)
        rows, buckets = list(self._rows), list(self._rows[row])
        buckets[column] += (key,)
        rows[row] = tuple(buckets)
        counter = object.__new__(PersistentCounter)
        counter._rows = tuple(rows)
        return counter, buckets[column].count(key)

    def __reduce__(self) -> tuple[Any, ...]:
        # Another process hashes strings differently, so it must sort the keys anew.
        return PersistentCounter, ([key for row in self._rows for bucket in row for key in bucket],)
