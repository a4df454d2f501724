"""All that a table's viewers are sent. Each docstring is also a line of the published schema."""

from typing import Any, Literal, NotRequired

from nlk.compat import TypedDict
from nlk.display import Played, Scene
from nlk.review import Advice, Choice
from nlk.rules import HouseRules
from nlk.table.commands import Reaction
from nlk.table.settings import Settings
from nlk.table.state import PastDeal


class Player(TypedDict):
    """A member or a seat. ``bot`` is a bot's level. While ``covered``, a bot plays for them."""

    id: str
    name: str
    bot: str | None
    online: bool
    covered: bool
    program: bool


class DealInfo(TypedDict):
    """What stays the same from move to move of a deal, or seldom changes.

    ``hash`` seals the deck before the cut, and ``replay`` is there once the deal has ended. A lone
    player ``among_bots`` may undo, skip and have an ending played out; ``undos`` marks the deal.
    """

    number: int
    seats: list[Player]
    dealer: int
    cutter: int
    cards: int
    rules: HouseRules
    open_hands: bool
    tracker: bool
    among_bots: bool
    undos: int
    playing_out: bool
    hash: str
    abandoned: bool
    replay: str | None


class Score(TypedDict):
    """A row of the tally. ``covered`` counts the losses in which a bot had covered the seat."""

    player: str
    name: str
    deals: int
    losses: int
    covered: int


class TableInfo(TypedDict):
    """All of a table but its cards. ``you`` and ``seat`` are the viewer's id and seat."""

    code: str
    you: str | None
    seat: int | None
    host: str | None
    settings: Settings
    locked: bool
    paused: bool
    hints: bool
    members: list[Player]
    next_bots: list[str]
    watchers: int
    deal: DealInfo | None
    tally: list[Score]
    draws: int
    past: tuple[PastDeal, ...]


class Question(TypedDict):
    """For an invited program on its turn: the rest of the engine protocol's ``move`` request."""

    position: dict[str, Any]
    moves: list[str]


class State(TypedDict):
    """Sent after every change. ``table`` is null if it is as last sent; ``steps`` are new moves.

    ``waited`` is how long this turn has lasted, in seconds, and ``grace`` when anyone may end it.
    """

    type: Literal["state"]
    version: int
    table: TableInfo | None
    scene: Scene | None
    steps: list[Played]
    waited: float
    grace: float
    can_undo: bool
    question: NotRequired[Question]


class Ack(TypedDict):
    """The request is done and stored. The state that it led to was sent before this."""

    type: Literal["ack"]
    id: int
    advice: NotRequired[Advice]
    verdict: NotRequired[Choice]
    proved: NotRequired[bool]


class Refusal(TypedDict):
    """The request changed nothing, or with ``not_saved`` perhaps nothing: a repeat is safe.

    A ``final`` one ends the connection: do not reconnect.
    """

    type: Literal["refused"]
    id: int | None
    code: str
    details: dict[str, str]
    message: str
    final: bool


class Reacted(TypedDict):
    """Someone's reaction. ``player`` is null for a watcher."""

    type: Literal["reaction"]
    player: str | None
    reaction: Reaction


Outgoing = State | Ack | Refusal | Reacted
