"""All that a table's viewers are sent. Each docstring is also a line of the published schema."""

from typing import Any, Literal, NotRequired

from nlk.compat import TypedDict
from nlk.display import Played, Scene
from nlk.review import Advice, Choice
from nlk.rules import HouseRules
from nlk.table.commands import Reaction
from nlk.table.people import RequestKind
from nlk.table.results import EveningEnding
from nlk.table.settings import Settings
from nlk.table.state import PastDeal


class Player(TypedDict):
    """A member or a seat. ``bot`` is a bot's level. While ``covered``, a bot plays for them.

    A member who is ``sitting_out``, or is not ``online``, gets no cards in the next deal.
    Their picture is drawn from the text ``face``, which stays when their name changes.
    """

    id: str
    name: str
    face: str
    bot: str | None
    online: bool
    covered: bool
    program: bool
    sitting_out: bool


class Known(TypedDict):
    """Someone of the group."""

    id: str
    name: str


class Absent(Known):
    """Someone of the group who has no place just now."""

    face: str


class Knocking(TypedDict):
    """A request for the host. Both see its ``tag``, so the host can ask whose phone shows it.

    It is ``heard`` while the host is connected, or somebody who will stand in for them.
    """

    id: str
    kind: RequestKind
    player: str | None
    name: str
    tag: str
    declined: bool
    heard: bool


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


class Standing(TypedDict):
    """A player's results. ``fair`` is the losses that equal players would have had in their place.

    ``share`` is their losses divided by that: 1 is par, and less is better.
    """

    player: str
    name: str
    face: str
    bot: bool
    evenings: int
    deals: int
    losses: int
    covered: int
    fair: float
    share: float | None


class EveningInfo(TypedDict):
    """An evening, in Unix seconds. Once it has ``ended``, it has ``losers`` and ``winners``.

    One that is ``carried_over`` is a tally of several sittings, from before evenings were kept.
    """

    number: int
    season: int
    began: int
    ended: int | None
    ending: EveningEnding | None
    play_to: int
    deals: int
    draws: int
    carried_over: bool
    tally: list[Standing]
    losers: list[str]
    winners: list[str]


class TableInfo(TypedDict):
    """All of a table but its cards. ``you`` and ``seat`` are the viewer's id and seat.

    ``tally`` and ``draws`` count all its deals, and ``evening`` tonight's. ``absent`` lists the
    latest who have left. Only the host is told who is ``banned``, and the others' ``requests``.
    ``left_out`` has the ids of the members who would get no cards if a deal began now.
    """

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
    left_out: list[str]
    watchers: int
    deal: DealInfo | None
    tally: list[Score]
    draws: int
    past: tuple[PastDeal, ...]
    name: str
    stands_in_for: str | None
    season: int
    play_to: int
    evening: EveningInfo | None
    absent: list[Absent]
    banned: list[Known]
    requests: list[Knocking]
    request: Knocking | None
    screens: int


class Question(TypedDict):
    """For an invited program on its turn: the rest of the engine protocol's ``move`` request."""

    position: dict[str, Any]
    moves: list[str]


class State(TypedDict):
    """Sent after every change. ``table`` is null if it is as last sent; ``steps`` are new moves.

    ``waited`` is how long this turn has lasted, in seconds, and ``grace`` when anyone may end it.
    ``timed_out`` has the numbers of the ``steps`` that a bot made because the turn timer ran out.
    """

    type: Literal["state"]
    version: int
    table: TableInfo | None
    scene: Scene | None
    steps: list[Played]
    waited: float
    grace: float
    can_undo: bool
    timed_out: list[int]
    question: NotRequired[Question]


class Door(TypedDict):
    """In place of states, for someone who ``waits`` at a locked table. ``name`` is the table's."""

    type: Literal["door"]
    name: str
    request: Knocking | None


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


Outgoing = State | Door | Ack | Refusal | Reacted
