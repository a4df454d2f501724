"""A league: frozen opponents of different habits, listed in a TOML file."""

import math
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nlk.engine.network.weights import Weights, load_weights
from nlk.record.files import lines_of
from nlk.rules import NlkError
from nlk.rules.errors import quote
from nlk.training.habits import Habits

FORMAT_VERSION = 1
MAX_BYTES = 100_000

# The keys of a member, each with its type and, for a number, its range.
_KEYS: dict[str, tuple[type, float, float]] = {
    "network": (str, 0, 0),
    "held_out": (bool, 0, 0),
    "weight": (float, 0.001, 1000),
    "gives": (bool, 0, 0),
    "likes_taking": (float, -5, 5),
    "relaxes_below": (float, 0, 1),
    "slips": (float, 0, 1),
}


@dataclass(frozen=True)
class Member:
    """One opponent.

    Attributes:
        name: What reports call it.
        network: What it values positions with.
        habits: How it departs from the move that its network likes best.
        weight: How often training meets it, relative to the others.
        held_out: It is for measuring only: neither training nor the gate meets it.
    """

    name: str
    network: Weights = field(repr=False)
    habits: Habits = field(default_factory=Habits)
    weight: float = 1.0
    held_out: bool = False


def read_league(path: Path) -> list[Member]:
    """All members, in the file's order. Their networks' paths count from the file's folder."""
    try:
        with path.open("rb") as file:
            document = _parse(file.read(MAX_BYTES + 1))
        return [_member(name, keys, path.parent) for name, keys in document["members"].items()]
    except OSError as error:
        raise NlkError(f"{path}: cannot be read: {error.strerror}") from None
    except NlkError as error:
        raise NlkError(f"{path}: {error}") from None


def training_members(path: Path) -> list[Member]:
    """The members that training and the gate may meet."""
    members = read_league(path)
    kept = [member for member in members if not member.held_out]
    if not kept:
        raise NlkError(f"{path}: every member is held out, so there is none to train against")
    return kept


def _parse(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise NlkError(f"a league's file has at most {MAX_BYTES:,} bytes")
    try:
        document = tomllib.loads("\n".join(lines_of(data)).replace("\u00a0", " "))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise NlkError(f"this is not TOML: {error}") from None
    if (version := document.get("version")) != FORMAT_VERSION or version is True:
        raise NlkError(
            f"it must begin with version = {FORMAT_VERSION}, the one that this nlk reads"
        )
    for key in document.keys() - {"version", "members"}:
        raise NlkError(f"{quote(key)} is unknown; a member is a table such as [members.giver]")
    if not isinstance(document.get("members"), dict) or not document["members"]:
        raise NlkError("it lists no member; each is a table such as [members.giver]")
    return document


def _member(name: str, keys: Any, folder: Path) -> Member:
    try:
        if not isinstance(keys, dict) or "network" not in keys:
            raise NlkError('it needs a line such as network = "mine.npz"')
        given = {key: _checked(key, value) for key, value in keys.items()}
        network = load_weights(folder / given.pop("network").replace("\\", "/"))
    except NlkError as error:
        raise NlkError(f"member {quote(name)}: {error}") from None
    habits = Habits(**{key: given.pop(key) for key in Habits._fields if key in given})
    return Member(name, network, habits, **given)


def _checked(key: str, value: Any) -> Any:
    if key not in _KEYS:
        raise NlkError(f"{quote(key)} is unknown (known: {', '.join(_KEYS)})")
    kind, least, most = _KEYS[key]
    if kind is float:
        number = value if type(value) in (int, float) else math.nan
        if not least <= number <= most:
            raise NlkError(f"{key} must be a number from {least} to {most}")
        return float(number)
    if type(value) is not kind or (kind is str and "\0" in str(value)):
        raise NlkError(f"{key} must be {'true or false' if kind is bool else 'a path in quotes'}")
    return value
