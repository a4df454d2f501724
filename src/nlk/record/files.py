"""Records in strings and files: encodings, limits and atomic writes."""

import codecs
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from nlk.record.document import from_document
from nlk.record.fields import Field, FieldError
from nlk.record.json_format import JsonReader, to_json
from nlk.record.record import MAX_BYTES, MAX_DEALS, Record, RecordError
from nlk.record.text_reader import TextReader, find_first_line
from nlk.record.text_writer import to_text

_TOO_BIG = f"a record has at most {MAX_BYTES:,} bytes"
# What saving and pasting leave behind: marks at the ends, terminal colours, Markdown's fences.
_PASTED = re.compile(r"\A\ufeff+|\x1a\Z|\x1b\[[0-9;]{0,20}m|^```\w*", re.MULTILINE)
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def parse_record(data: str | bytes) -> Record:
    """Read a record in either format and check every move. Raises :class:`RecordError`."""
    if len(data) > MAX_BYTES:
        raise RecordError(_TOO_BIG)
    text = data if isinstance(data, str) else _decode(data)
    reader = _reader(re.split(r"\r\n?|\n", _PASTED.sub("", text)))
    try:
        return from_document(Field(reader.document))
    except FieldError as error:
        raise RecordError(_in_words(error), reader.line_of(error.path)) from None


def read_record(path: str | os.PathLike[str]) -> Record:
    """Read a record from a file."""
    try:
        with Path(path).open("rb") as file:
            return parse_record(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise RecordError(f"cannot be read: {error.strerror}") from None


def write_record(record: Record, path: str | os.PathLike[str]) -> None:
    """Save as JSON if the name ends in ``.json``, else as text. A failure leaves the old file."""
    data = (to_json if Path(path).suffix.lower() == ".json" else to_text)(record).encode()
    if len(data) > MAX_BYTES or len(record.match.deals) > MAX_DEALS:
        raise RecordError(f"cannot be saved: {_TOO_BIG} and {MAX_DEALS:,} deals")
    try:
        write_atomically(Path(path), data)
    except OSError as error:
        raise RecordError(f"cannot be saved: {error.strerror}") from None


def write_atomically(path: Path, data: bytes) -> None:
    with drafted(path) as draft:
        draft.write_bytes(data)


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """A file to fill, which then takes the path's place.

    Readers see the old file or the new one, whenever the program or the power stops.
    """
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".nlk-{secrets.token_hex(6)}.tmp")
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and b"\0" in data[:200]:
        # UTF-16 without a mark: its ASCII letters have a zero on one side.
        encoding = "utf-16-be" if data[:200:2].count(0) > data[1:200:2].count(0) else "utf-16-le"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        # Guessing an old code page would silently misspell the names.
        line = data[: error.start].count(b"\n") + 1
        raise RecordError("this is not UTF-8 or UTF-16 text; save it as UTF-8", line) from None


def _reader(lines: list[str]) -> TextReader | JsonReader:
    if (first := find_first_line(lines)) is not None:
        return TextReader(lines, first)
    for index, line in enumerate(lines):
        if line.lstrip().startswith("{"):
            return JsonReader(lines, index)
    raise RecordError(
        "not an NLK record: it has no line 'NLK record 1' and is not a JSON object", 1
    )


def _in_words(error: FieldError) -> str:
    path = error.path
    place = []
    if len(path) > 1 and path[0] == "deals":
        place, path = [f"deal {int(path[1]) + 1}"], path[2:]
    if error.reason.startswith("move "):
        return f"{place[0]}, {error.reason}"
    place += [key.replace("_", " ") for key in path if isinstance(key, str)][-1:]
    return f"{', '.join(place)}: {error.reason}" if place else error.reason
