"""Dataclasses to and from JSON, in the form that the server has pydantic give them."""

import json
from dataclasses import MISSING, fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin

from nlk.record.fields import Field

T = TypeVar("T")


def dumps(value: object) -> str:
    """JSON of a message or a row. A dataclass's field goes by its ``alias``, if it has one."""
    return json.dumps(value, separators=(",", ":"), default=_as_dict)


def load(kind: type[T], found: Field) -> T:
    """Parsed JSON as this type. Raises a ``FieldError`` where it does not fit."""
    return cast(T, _load(kind, found))


def _as_dict(value: Any) -> dict[str, object]:
    return {f.metadata.get("alias", f.name): getattr(value, f.name) for f in fields(value)}


def _load(kind: Any, found: Field) -> object:
    origin, parts = get_origin(kind), get_args(kind)
    if is_dataclass(kind):
        return _load_dataclass(kind, found)
    if origin in (Union, UnionType):
        [other] = set(parts) - {NoneType}
        return None if found.value is None else _load(other, found)
    if origin is tuple:
        return tuple(_load(parts[0], item) for item in found)
    if origin is Literal:
        if found.value not in parts:
            raise found.error(f"must be one of {', '.join(parts)}")
        return found.value
    return found.of(origin or kind)


def _load_dataclass(kind: Any, found: Field) -> object:
    values = {}
    for field in fields(kind):
        name, bounds = field.metadata.get("alias", field.name), field.metadata
        if name in found or field.default is MISSING:
            value = values[field.name] = _load(field.type, found[name])
            if "le" in bounds and value is not None and not bounds["ge"] <= value <= bounds["le"]:
                raise found[name].error(f"must be from {bounds['ge']} to {bounds['le']}")
    return kind(**values)
