"""The commands that concern a table's people and results. They are declared as in ``commands``."""

from dataclasses import dataclass, field
from typing import Literal

from nlk.table.commands import COUNT, SHORT_TEXT, Command, HostCommand


@dataclass(frozen=True, kw_only=True)
class Claim(Command):
    """Ask the host for the seat and results of ``player``, or of whoever has this ``name``."""

    type: Literal["claim"]
    player: str | None = field(default=None, metadata=SHORT_TEXT)
    name: str | None = field(default=None, metadata=SHORT_TEXT)


@dataclass(frozen=True, kw_only=True)
class Knock(Command):
    """At a locked table, ask the host to let you sit down as ``name`` or, with none, watch."""

    type: Literal["knock"]
    name: str | None = field(default=None, metadata=SHORT_TEXT)


@dataclass(frozen=True, kw_only=True)
class Withdraw(Command):
    """Take back your claim or knock."""

    type: Literal["withdraw"]


@dataclass(frozen=True, kw_only=True)
class SitOut(Command):
    """Keep your place but get no cards, from the next deal. The host may name a ``player``."""

    type: Literal["sit_out"]
    on: bool
    player: str | None = field(default=None, metadata=SHORT_TEXT)


@dataclass(frozen=True, kw_only=True)
class Answer(HostCommand):
    """Host: agree to a request, or decline it. A claimed seat's old key stops working."""

    type: Literal["answer"]
    request: str = field(metadata=SHORT_TEXT)
    agree: bool


@dataclass(frozen=True, kw_only=True)
class Merge(HostCommand):
    """Host: say that ``player`` is a second row of ``into``, whose name stays."""

    type: Literal["merge"]
    player: str = field(metadata=SHORT_TEXT)
    into: str = field(metadata=SHORT_TEXT)


@dataclass(frozen=True, kw_only=True)
class Unban(HostCommand):
    """Host: undo ``remove``, but for its lock."""

    type: Literal["unban"]
    player: str = field(metadata=SHORT_TEXT)


@dataclass(frozen=True, kw_only=True)
class Dismiss(HostCommand):
    """Host: free a player's place. Their results stay, and they may sit down again."""

    type: Literal["dismiss"]
    player: str = field(metadata=SHORT_TEXT)


@dataclass(frozen=True, kw_only=True)
class HandOn(HostCommand):
    """Host: make another player the host."""

    type: Literal["hand_on"]
    player: str = field(metadata=SHORT_TEXT)


@dataclass(frozen=True, kw_only=True)
class NameTable(HostCommand):
    """Host: name the table, or with an empty name stop doing so."""

    type: Literal["name_table"]
    name: str = field(metadata=SHORT_TEXT)


@dataclass(frozen=True, kw_only=True)
class PlayTo(HostCommand):
    """Host: end each evening when someone has this many ``losses``, or with 0 leave it open."""

    type: Literal["play_to"]
    losses: int = field(metadata={"ge": 0, "le": 99})


@dataclass(frozen=True, kw_only=True)
class EndEvening(HostCommand):
    """Host: end the evening with this number. A deal under way counts for the next."""

    type: Literal["end_evening"]
    evening: int = field(metadata=COUNT)


@dataclass(frozen=True, kw_only=True)
class NewSeason(HostCommand):
    """Host: end the evening, and begin the season with this number."""

    type: Literal["new_season"]
    season: int = field(metadata=COUNT)


# All that someone may do who waits at a locked table, or is a shared screen.
AtTheDoor = Claim | Knock | Withdraw
AboutPeople = SitOut | Answer | Merge | Unban | Dismiss | HandOn
AboutResults = NameTable | PlayTo | EndEvening | NewSeason
GroupCommand = AtTheDoor | AboutPeople | AboutResults
