"""What a contest says when it cannot write its files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nlk.rules import NlkError


@contextmanager
def keeping(what: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise NlkError(f"{path}: cannot keep the {what}: {error.strerror}") from None
