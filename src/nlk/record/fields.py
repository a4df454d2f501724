"""Typed access to parsed JSON, with errors that say where the fault is."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from nlk.record.codes import Content, Json, Place
from nlk.rules import Card, NlkError
from nlk.rules.errors import located, quote

T = TypeVar("T")
Path = tuple[str | int, ...]

_WRONG_TYPE = {
    dict: Json.NOT_OBJECT,
    list: Json.NOT_LIST,
    str: Json.NOT_STRING,
    int: Json.NOT_INTEGER,
    bool: Json.NOT_BOOLEAN,
}


class FieldError(NlkError):
    """A fault in parsed JSON: its ``cause``, and the ``path`` of keys and indexes to it."""

    def __init__(self, path: Path, cause: NlkError) -> None:
        steps = (f"[{key}]" if isinstance(key, int) else f".{key}" for key in path)
        field = "".join(steps).lstrip(".")
        super().__init__(located(cause, Place.FIELD, field=field) if path else cause)
        self.path = path
        self.cause = cause

    def __reduce__(self) -> tuple[object, ...]:
        return FieldError, (self.path, self.cause)


@dataclass(frozen=True, slots=True)
class Field:
    """A value of unknown type, and the way to it."""

    value: object
    path: Path = ()

    def error(self, why: str, /, **details: object) -> FieldError:
        """An error at this field, from a code and its details or from a bare message."""
        return FieldError(self.path, NlkError(why, **details))

    @contextmanager
    def locating_errors(self) -> Iterator[None]:
        """Give this field's place to any refusal that has none yet."""
        try:
            yield
        except FieldError:
            raise
        except NlkError as error:
            raise FieldError(self.path, error) from error

    def of(self, kind: type[T]) -> T:
        """The value, which must be of this type."""
        # An exact match, because Python counts true and false as integers.
        if type(self.value) is not kind:
            raise self.error(_WRONG_TYPE[kind])
        return self.value

    def __contains__(self, key: str) -> bool:
        return key in self.of(dict)

    def __getitem__(self, key: str) -> "Field":
        if key not in self:
            raise self.error(Json.FIELD_MISSING, field=key)
        return self.get(key, None)

    def get(self, key: str, default: object) -> "Field":
        return Field(self.of(dict).get(key, default), (*self.path, key))

    def __iter__(self) -> Iterator["Field"]:
        return (Field(item, (*self.path, i)) for i, item in enumerate(self.of(list)))

    def check_keys(self, keys: Collection[str], code: Json = Json.UNKNOWN_FIELD) -> None:
        """Refuse any key but these."""
        for key in self.of(dict):
            if key not in keys:
                raise self.error(code, field=quote(key), known=", ".join(keys))

    def card(self) -> Card:
        with self.locating_errors():
            return Card.parse(self.of(str))

    def cards(self) -> tuple[Card, ...]:
        if len(self.of(list)) > 52:
            raise self.error(Content.TOO_MANY_CARDS)
        return tuple(item.card() for item in self)
