"""Records in strings and files: encodings, limits and atomic writes."""

import codecs
import errno
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from nlk.record.codes import File, Place
from nlk.record.document_reader import from_document
from nlk.record.drafts import draft_in
from nlk.record.fields import Field, FieldError
from nlk.record.json_format import JsonReader, to_json
from nlk.record.record import MAX_BYTES, MAX_DEALS, Record, RecordError
from nlk.record.text_lines import find_first_line
from nlk.record.text_reader import TextReader
from nlk.record.text_writer import to_text
from nlk.rules.errors import NlkError, located

_SYSTEM_ERRORS = {
    errno.ENOENT: File.MISSING,
    errno.EACCES: File.FORBIDDEN,
    errno.EPERM: File.FORBIDDEN,
    errno.EISDIR: File.IS_FOLDER,
    errno.ENOTDIR: File.IN_THE_WAY,
    errno.EEXIST: File.IN_THE_WAY,
    errno.ENAMETOOLONG: File.NAME_TOO_LONG,
    errno.ENOSPC: File.DISK_FULL,
    errno.EROFS: File.DISK_READ_ONLY,
}
# What saving and pasting leave behind: marks at the ends, terminal colours, Markdown's fences.
_PASTE_DEBRIS = re.compile(r"\A\ufeff+|\x1a\Z|\x1b\[[0-9;]{0,20}m|^```\w*", re.MULTILINE)
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def parse_record(data: str | bytes) -> Record:
    """Read a record in either format, and check every move.

    Args:
        data: The text or JSON, of at most 2,000,000 bytes. Bytes may be UTF-8, UTF-16 or UTF-32.

    Raises:
        RecordError: If anything is wrong. It names the line, and the deal and move if it can.

    Examples:
        >>> from nlk import Deal
        >>> record = Record.of(Deal.shuffled(4, 1).play("draw"))
        >>> parse_record(to_text(record)) == parse_record(to_json(record)) == record
        True
    """
    return parse_deal(data, None)[0]


def parse_deal(data: str | bytes, index: int | None) -> tuple[Record, int]:
    """The record of one deal, whose moves alone are checked, and how many deals there are.

    With ``None`` it has them all, and with an index beyond the last it has none.
    """
    reader = _reader(lines_of(data))
    try:
        return from_document(Field(reader.document), index), len(reader.document["deals"])
    except FieldError as error:
        raise RecordError(_placed(error), reader.line_of(error.path)) from None


def lines_of(data: str | bytes) -> list[str]:
    """A file's lines, whatever its encoding, and without what saving and pasting left behind."""
    if len(data) > MAX_BYTES:
        raise RecordError(File.TOO_BIG, limit=MAX_BYTES)
    text = data if isinstance(data, str) else _decode(data)
    return re.split(r"\r\n?|\n", _PASTE_DEBRIS.sub("", text))


def read_record(path: str | os.PathLike[str]) -> Record:
    """Read a record from a file in either format, whatever its name, and check every move.

    Raises:
        RecordError: If the file cannot be read, or anything in it is wrong.
    """
    try:
        with Path(path).open("rb") as file:
            return parse_record(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise RecordError(located(system_error(error), Place.READING)) from None


def write_record(record: Record, path: str | os.PathLike[str]) -> None:
    """Save a record. The file is replaced in one step, so a failure leaves the old one whole.

    Args:
        record: The record.
        path: Where to. A name that ends in ``.json`` gets JSON, and any other text.

    Raises:
        RecordError: If the file cannot be written, or would be too big to read back.
    """
    text = (to_json if names_json(path) else to_text)(record)
    save_text(text, len(record.match.deals), path)


def names_json(path: str | os.PathLike[str]) -> bool:
    return Path(path).suffix.lower() == ".json"


def save_text(text: str, deals: int, path: str | os.PathLike[str]) -> None:
    """Save the text, in either format, of a record with this many deals."""
    data = text.encode()
    if len(data) > MAX_BYTES or deals > MAX_DEALS:
        cause = NlkError(File.TOO_BIG_TO_SAVE, limit=MAX_BYTES, deals=MAX_DEALS)
        raise RecordError(located(cause, Place.SAVING))
    try:
        write_atomically(Path(path), data)
    except OSError as error:
        raise RecordError(located(system_error(error), Place.SAVING)) from None


def system_error(error: OSError) -> NlkError:
    """The operating system's complaint, with a code so that it can be translated."""
    if error.errno in _SYSTEM_ERRORS:
        return NlkError(_SYSTEM_ERRORS[error.errno], english=error.strerror)
    name = errno.errorcode.get(error.errno or 0, type(error).__name__)
    return NlkError(File.SYSTEM_ERROR, error=name, english=error.strerror)


def write_atomically(path: Path, data: bytes) -> None:
    if path.is_char_device() or path.is_fifo():  # Such as /dev/stdout, which must not be replaced.
        path.write_bytes(data)
        return
    with drafted(path) as draft:
        draft.write_bytes(data)


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """A file to fill, which then takes the path's place.

    Readers see the old file or the new one, whenever the program or the power stops. No
    draft is left behind: see :mod:`nlk.record.drafts`.
    """
    path = Path(os.path.realpath(path))
    with draft_in(path.parent) as draft:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        draft.replace(path)


def _decode(data: bytes) -> str:
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and b"\0" in data[:200]:
        # UTF-16 without a mark: its ASCII letters have a zero on one side.
        encoding = "utf-16-be" if data[:200:2].count(0) > data[1:200:2].count(0) else "utf-16-le"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        # Guessing an old code page would silently misspell the names.
        line = data[: error.start].count(b"\n") + 1
        raise RecordError(File.NOT_UNICODE, line) from None


def _reader(lines: list[str]) -> TextReader | JsonReader:
    if (first := find_first_line(lines)) is not None:
        return TextReader(lines, first)
    for index, line in enumerate(lines):
        if line.lstrip().startswith("{"):
            return JsonReader(lines, index)
    if (first := find_first_line(lines, loosely=True)) is not None:
        return TextReader(lines, first)
    raise RecordError(File.NOT_A_RECORD, 1)


def _placed(error: FieldError) -> NlkError:
    """The cause after its place as a person would name it: the deal and the tag, not the path."""
    path, cause = error.path, error.cause
    if cause.reasons[0]["code"] == Place.MOVE:
        return cause
    deal = None
    if len(path) > 1 and path[0] == "deals":
        deal, path = int(path[1]) + 1, path[2:]
    keys = [key.replace("_", " ") for key in path if isinstance(key, str)]
    if deal and keys:
        return located(cause, Place.DEAL_FIELD, deal=deal, field=keys[-1])
    if deal:
        return located(cause, Place.DEAL, deal=deal)
    return located(cause, Place.FIELD, field=keys[-1]) if keys else cause
