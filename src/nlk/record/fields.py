"""Typed access to parsed JSON, with errors that say where the fault is."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from nlk.rules import Card, NlkError
from nlk.rules.errors import quote

T = TypeVar("T")
Path = tuple[str | int, ...]

_KINDS = {
    dict: "an object",
    list: "a list",
    str: "a string",
    int: "a whole number",
    bool: "true or false",
}


class FieldError(NlkError):
    """A fault at ``path``, the keys and indexes that lead to it."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(path, reason)
        self.path = path
        self.reason = reason

    def __str__(self) -> str:
        place = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in self.path)
        return f"{place.lstrip('.')}: {self.reason}" if place else self.reason


@dataclass(frozen=True, slots=True)
class Field:
    """A value of unknown type, and the way to it."""

    value: object
    path: Path = ()

    def error(self, reason: str) -> FieldError:
        return FieldError(self.path, reason)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Give this field's place to any refusal that has none yet."""
        try:
            yield
        except FieldError:
            raise
        except NlkError as error:
            raise self.error(str(error)) from error

    def of(self, kind: type[T]) -> T:
        # An exact match, because Python counts true and false as integers.
        if type(self.value) is not kind:
            raise self.error(f"must be {_KINDS[kind]}")
        return self.value

    def __contains__(self, key: str) -> bool:
        return key in self.of(dict)

    def __getitem__(self, key: str) -> "Field":
        if key not in self:
            raise self.error(f"{key} is missing")
        return self.get(key, None)

    def get(self, key: str, default: object) -> "Field":
        return Field(self.of(dict).get(key, default), (*self.path, key))

    def __iter__(self) -> Iterator["Field"]:
        return (Field(item, (*self.path, i)) for i, item in enumerate(self.of(list)))

    def only(self, keys: Collection[str], noun: str = "field") -> None:
        for key in self.of(dict):
            if key not in keys:
                raise self.error(f"unknown {noun} {quote(key)} (known: {', '.join(keys)})")

    def card(self) -> Card:
        with self.blamed():
            return Card.parse(self.of(str))

    def cards(self) -> tuple[Card, ...]:
        if len(self.of(list)) > 52:
            raise self.error("lists more than 52 cards")
        return tuple(item.card() for item in self)
