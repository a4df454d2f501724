"""What a player may ask of a table. Each class's docstring is its line in the published schema.

These are plain data. A field's ``metadata`` states its bounds, for whoever reads commands from
outside to enforce.
"""

from dataclasses import dataclass, field
from typing import Any, Literal

from nlk.table.settings import Settings

Reaction = Literal["bravo", "laugh", "wow", "oops", "hmm", "thanks"]

COUNT: dict[str, Any] = {"ge": 0, "le": 10**9}
SHORT_TEXT: dict[str, Any] = {"max_length": 200}
SECRET: dict[str, Any] = {"pattern": r"^[0-9A-Za-z_-]{22,64}$"}


@dataclass(frozen=True, kw_only=True)
class Command:
    """If it has an ``id``, the answer is an ``ack`` or a ``refused`` with that id."""

    id: int | None = field(default=None, metadata=COUNT)


@dataclass(frozen=True, kw_only=True)
class InDeal(Command):
    """A command that is meant for deal number ``deal``, and for no later one."""

    deal: int = field(metadata=COUNT)


@dataclass(frozen=True, kw_only=True)
class AtStep(InDeal):
    """A command that answers a scene. ``undos`` tells that scene from any that was taken back."""

    step: int = field(metadata=COUNT)
    undos: int = field(default=0, metadata=COUNT)


@dataclass(frozen=True, kw_only=True)
class HostCommand(Command):
    """A command that only the host may give."""


@dataclass(frozen=True, kw_only=True)
class Sit(Command):
    """Take a place from the next deal on, or change your name.

    With ``unless_known``, a stranger is refused a name like someone's here, and may claim instead.
    """

    type: Literal["sit"]
    name: str = field(metadata=SHORT_TEXT)
    unless_known: bool = False


@dataclass(frozen=True, kw_only=True)
class Leave(Command):
    """Give up your place. A bot finishes your deal."""

    type: Literal["leave"]


@dataclass(frozen=True, kw_only=True)
class Start(InDeal):
    """Shuffle for deal number ``deal``. The first is the host's to start, later ones anyone's."""

    type: Literal["start"]


@dataclass(frozen=True, kw_only=True)
class Cut(InDeal):
    """Lift ``cards`` off the sealed deck."""

    type: Literal["cut"]
    cards: int = field(metadata={"ge": 0, "le": 51})


@dataclass(frozen=True, kw_only=True)
class Play(AtStep):
    """Answer the scene with this ``deal``, ``step`` and ``undos``. A repeat is harmless."""

    type: Literal["move"]
    move: str = field(metadata=SHORT_TEXT)


@dataclass(frozen=True, kw_only=True)
class Hint(AtStep):
    """On your turn, where hints are allowed: get ``advice``, or a ``move``'s ``verdict``."""

    type: Literal["hint"]
    move: str | None = field(default=None, metadata=SHORT_TEXT)


@dataclass(frozen=True, kw_only=True)
class Undo(AtStep):
    """Among bots: go back to your latest choice. The deck stays, and the deal is marked."""

    type: Literal["undo"]


@dataclass(frozen=True, kw_only=True)
class Skip(AtStep):
    """Among bots: let them move without pause until your next turn, or else until the end."""

    type: Literal["skip"]


@dataclass(frozen=True, kw_only=True)
class Prove(AtStep):
    """Among bots, on your turn: ask whether the solver has ``proved`` how this ending goes."""

    type: Literal["prove"]


@dataclass(frozen=True, kw_only=True)
class PlayOut(AtStep):
    """Among bots, on your turn in a proved ending: let the engine make your remaining moves."""

    type: Literal["play_out"]


@dataclass(frozen=True, kw_only=True)
class Concede(InDeal):
    """Lose this deal now."""

    type: Literal["concede"]


@dataclass(frozen=True, kw_only=True)
class Cover(Command):
    """Hand a seat to a bot: your own, or that of a player who keeps everyone waiting."""

    type: Literal["cover"]
    player: str = field(metadata=SHORT_TEXT)


@dataclass(frozen=True, kw_only=True)
class Return(Command):
    """Take your seat back from the bot, and stop sitting out."""

    type: Literal["return"]


@dataclass(frozen=True, kw_only=True)
class React(Command):
    """Show everyone a reaction."""

    type: Literal["react"]
    reaction: Reaction


@dataclass(frozen=True, kw_only=True)
class Configure(HostCommand):
    """Host: replace the settings. Seats, bots, rules and what is shown wait for the next deal."""

    type: Literal["configure"]
    settings: Settings


@dataclass(frozen=True, kw_only=True)
class Pause(HostCommand):
    """Host: stop or go on."""

    type: Literal["pause"]
    on: bool


@dataclass(frozen=True, kw_only=True)
class Lock(HostCommand):
    """Host: keep out, or let in, everyone without a place. Who is watching may stay."""

    type: Literal["lock"]
    on: bool


@dataclass(frozen=True, kw_only=True)
class Abandon(HostCommand, InDeal):
    """Host: end this deal so that it counts for nobody."""

    type: Literal["abandon"]


@dataclass(frozen=True, kw_only=True)
class Remove(HostCommand):
    """Host: ban a player until ``unban``, and lock the table."""

    type: Literal["remove"]
    player: str = field(metadata=SHORT_TEXT)


@dataclass(frozen=True, kw_only=True)
class Invite(HostCommand):
    """Host: give a place to a program that will connect with ``key``. It is sent ``question``s."""

    type: Literal["invite"]
    key: str = field(metadata=SECRET)
    name: str = field(metadata=SHORT_TEXT)


@dataclass(frozen=True, kw_only=True)
class Delete(HostCommand):
    """Host: delete the table and its deals."""

    type: Literal["delete"]


AnyCommand = (
    (Sit | Leave | Start | Cut | Play | Hint | Concede | Cover | Return | React)
    | (Undo | Skip | Prove | PlayOut)
    | (Configure | Pause | Lock | Abandon | Remove | Invite | Delete)
)
