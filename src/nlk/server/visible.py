"""All that the server sends on a socket. :func:`visible` lists what a viewer may see of a table.

Nothing is hidden by deleting it: a field that is not named here does not go out.
"""

from dataclasses import dataclass
from typing import Any, Literal, NotRequired, cast

from nlk.compat import TypedDict
from nlk.display import ALL_SEATS, Played, Scene, scene, steps_after
from nlk.record import view_to_json
from nlk.review import Advice, Choice
from nlk.rules import HouseRules
from nlk.server.messages import Reaction
from nlk.server.seating import next_seats
from nlk.server.table import PastDeal, Round, Score, Settings, Table

# With hidden hands, a longer log would do the remembering for the players.
RECENT_MOVES = 8


class Player(TypedDict):
    """``bot`` is a bot's level. ``covered`` says that a bot plays for this person."""

    id: str
    name: str
    bot: str | None
    online: bool
    covered: bool
    program: bool


class DealInfo(TypedDict):
    """``hash`` seals the deck before the cut. ``replay`` is there once the deal has ended."""

    number: int
    seats: list[Player]
    dealer: int
    cutter: int
    cards: int
    rules: HouseRules
    open_hands: bool
    hash: str
    abandoned: bool
    replay: str | None


class TableInfo(TypedDict):
    """``you`` is the viewer's player id, and ``seat`` their seat in this deal."""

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
    tally: tuple[Score, ...]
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
    question: NotRequired[Question]


class Ack(TypedDict):
    """The request is done and stored. The state that it led to was sent before this."""

    type: Literal["ack"]
    id: int
    advice: NotRequired[Advice]
    verdict: NotRequired[Choice]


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
    """``player`` is null for a watcher."""

    type: Literal["reaction"]
    player: str | None
    reaction: Reaction


Outgoing = State | Ack | Refusal | Reacted


@dataclass(frozen=True, slots=True)
class Timing:
    waited: float
    grace: float


def visible(table: Table, key: str, timing: Timing, known: Table | None = None) -> State:
    """What the holder of ``key`` sees, having last been sent the table as ``known``."""
    current, deal = table.sheet.round, table.deal
    you = table.holder_of(key)
    seat = table.seat_of(you)
    seen, steps = None, []
    if current and deal:
        is_open = current.open_hands or deal.result
        number, made = table.place
        since = known.place[1] if known and known.place[0] == number else 0
        seen = scene(
            deal.view, ALL_SEATS if is_open else [] if seat is None else [seat], bool(is_open)
        )
        steps = steps_after(deal.view, since if is_open else max(since, made - RECENT_MOVES))
    state: State = {
        "type": "state",
        "version": table.version,
        "table": None if known and known.sheet is table.sheet else _table_info(table, key),
        "scene": seen,
        "steps": steps,
        "waited": round(timing.waited, 2),
        "grace": timing.grace,
    }
    if you and you.program and deal and table.live_round and deal.turn == seat:
        state["question"] = cast(Question, view_to_json(deal.view))
    return state


def _table_info(table: Table, key: str) -> TableInfo:
    sheet, you, online = table.sheet, table.holder_of(key), table.online
    return {
        "code": table.code,
        "you": you.id if you else None,
        "seat": table.seat_of(you),
        "host": sheet.host,
        "settings": sheet.settings,
        "locked": sheet.locked,
        "paused": sheet.paused,
        "hints": table.hints_allowed,
        "members": [
            Player(
                id=m.id,
                name=m.name,
                bot=None,
                online=m.id in online,
                covered=m.covered,
                program=m.program,
            )
            for m in sheet.members
        ],
        "next_bots": [seat.name for seat in next_seats(table) if seat.bot],
        "watchers": sum(presence.watchers for presence in sheet.present),
        "deal": _deal_info(table, sheet.round) if sheet.round else None,
        "tally": sheet.tally,
        "draws": sheet.draws,
        "past": sheet.past,
    }


def _deal_info(table: Table, current: Round) -> DealInfo:
    online = table.online
    seats = [
        Player(
            id=seat.player,
            name=seat.name,
            bot=seat.bot,
            online=bool(seat.bot) or seat.player in online,
            covered=not seat.bot and table.played_by_bot(index),
            program=any(m.program and m.id == seat.player for m in table.sheet.members),
        )
        for index, seat in enumerate(current.seats)
    ]
    return {
        "number": current.number,
        "seats": seats,
        "dealer": current.dealer,
        "cutter": current.cutter,
        "cards": len(current.deck.split()),
        "rules": current.rules,
        "open_hands": current.open_hands,
        "hash": current.hash,
        "abandoned": current.abandoned,
        "replay": current.replay if table.is_over else None,
    }
