"""Reading rows straight from a SQLite file's pages, for when SQLite itself gives up.

One bad page hides from SQL all the pages under it, and a bad header the whole file. So every page
is looked at alone, as https://www.sqlite.org/fileformat2.html describes it. SQLite's own recovery
does the same, but is not part of Python.
"""

import os
import struct
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import BinaryIO

from nlk.server.storage.rows import COLUMNS, Row

_MAGIC = b"SQLite format 3\0"
_PAGE = 4096  # SQLite's default, which we never change.
_TABLE_LEAF = 13
_LOG_HEADER, _FRAME_HEADER = 32, 24
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_LONGEST_ROW = 100_000_000
_SHAPES = COLUMNS | {"nlk_schema": (int,)}


def log_of(path: Path) -> Path:
    """The write-ahead log, which holds the latest commits."""
    return path.with_name(f"{path.name}-wal")


def decode(data: bytes) -> str | bytes:
    """Damaged text stays bytes, so that it fails its own row and not the whole query."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data


def header_fault(path: Path) -> str:
    """What the file's first bytes show to be wrong, if anything."""
    with suppress(OSError), path.open("rb") as file:
        header, size = file.read(100), file.seek(0, os.SEEK_END)
        if not header.startswith(_MAGIC):
            return "its header, in page 1, is not SQLite's"
        if size < (whole := max(_number(header, 28), 1) * _PAGE):
            return f"it breaks off after {size:,} of its {whole:,} bytes"
    return ""


def rows(path: Path) -> Iterator[tuple[str, Row]]:
    """Each row that has the shape of one of ours, after the name of its SQL table."""
    with ExitStack() as files:
        log = files.enter_context(log_of(path).open("rb")) if log_of(path).exists() else None
        pages = _Pages(files.enter_context(path.open("rb")), log)
        for number in sorted(pages.numbers - pages.free()):
            for row in _rows_in(pages.read(number), pages):
                if name := _table_of(row):
                    yield name, row


class _Pages:
    """The file's pages as the log's last commit left them. What is missing reads as zeros."""

    def __init__(self, file: BinaryIO, log: BinaryIO | None) -> None:
        count = -(-file.seek(0, os.SEEK_END) // _PAGE)
        self._places = {index + 1: (file, index * _PAGE) for index in range(count)}
        if log:
            self._take_in(log)
        self.numbers = set(self._places)

    def read(self, number: int) -> bytes:
        if number not in self._places:
            return bytes(_PAGE)
        file, offset = self._places[number]
        file.seek(offset)
        return file.read(_PAGE).ljust(_PAGE, b"\0")

    def free(self) -> set[int]:
        """The pages that are out of use, and may still hold what was deleted."""
        header, free = self.read(1), set[int]()
        trunk = _number(header, 32) if header.startswith(_MAGIC) else 0
        while trunk in self._places and trunk not in free:
            page = self.read(trunk)
            if (listed := _number(page, 4)) > _PAGE // 4 - 2:
                break
            free.update([trunk], struct.unpack_from(f">{listed}I", page, 8))
            trunk = _number(page, 0)
        return free

    def _take_in(self, log: BinaryIO) -> None:
        """Frames with another salt than the header's are left over from an earlier log."""
        salt, uncommitted = log.read(_LOG_HEADER)[16:24], {}
        while len(frame := log.read(_FRAME_HEADER + _PAGE)) == _FRAME_HEADER + _PAGE:
            if frame[8:16] != salt:
                continue
            uncommitted[_number(frame, 0)] = log, log.tell() - _PAGE
            if _number(frame, 4):  # It ends a commit.
                self._places |= uncommitted
                uncommitted = {}


def _rows_in(page: bytes, pages: _Pages) -> Iterator[Row]:
    if page[0] != _TABLE_LEAF:
        return
    for cell in range(min(_number(page, 3, 2), _PAGE // 4)):
        with suppress(IndexError, ValueError):
            yield _values(_payload(page, _number(page, 8 + 2 * cell, 2), pages))


def _payload(page: bytes, at: int, pages: _Pages) -> bytes:
    """A cell's bytes. The page holds the first of them, and a chain of other pages the rest."""
    size, at = _varint(page, at)
    _, at = _varint(page, at)  # The rowid.
    if size > min(_LONGEST_ROW, len(pages.numbers) * _PAGE + _PAGE):
        raise ValueError("no row is this long")
    most, least = _PAGE - 35, (_PAGE - 12) * 32 // 255 - 23
    local = size if size <= most else least + (size - least) % (_PAGE - 4)
    local = local if local <= most else least
    payload, following = bytearray(page[at : at + local]), _number(page, at + local)
    while len(payload) < size:
        page = pages.read(following)
        payload += page[4:]
        following = _number(page, 0)
    return bytes(payload[:size])


def _values(payload: bytes) -> Row:
    """A header gives each value's type and length, and the values follow it."""
    header_size, in_header = _varint(payload, 0)
    at, values = header_size, list[object]()
    while in_header < header_size:
        kind, in_header = _varint(payload, in_header)
        if size := _INTEGER_SIZES.get(kind, 0):
            values.append(int.from_bytes(payload[at : at + size], signed=True))
        elif kind in (8, 9):  # The constants 0 and 1.
            values.append(kind - 8)
        elif kind >= 12:
            size = (kind - 12) // 2
            values.append(decode(payload[at : at + size]))
        else:
            raise ValueError("we store neither nulls nor fractions")
        at += size
    return tuple(values)


def _table_of(row: Row) -> str | None:
    """A page does not say whose it is, but only three of our tables look alike."""
    types = tuple(int if isinstance(value, int) else str for value in row)
    if types != COLUMNS["moves"]:
        return next((name for name, shape in _SHAPES.items() if shape == types), None)
    text = str(row[-1])
    return "lineups" if '"names"' in text else "evenings" if '"began"' in text else "moves"


def _number(data: bytes, at: int, size: int = 4) -> int:
    return int.from_bytes(data[at : at + size])


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and the place after it."""
    value = 0
    for index in range(at, at + 8):
        value = value << 7 | data[index] & 0x7F
        if data[index] < 0x80:
            return value, index + 1
    return value << 8 | data[at + 8], at + 9
