"""What a client may send. Each class's docstring is its line in the published schema."""

from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from nlk.rules.errors import quote
from nlk.server.refusals import Refused, Why
from nlk.server.table import Settings

T = TypeVar("T")

Count = Annotated[int, Field(ge=0, le=10**9)]
Secret = Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]{22,64}$")]
Word = Annotated[str, Field(max_length=200)]
Reaction = Literal["bravo", "laugh", "wow", "oops", "hmm", "thanks"]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class Request(Strict):
    """If it has an ``id``, the answer is an ``ack`` or a ``refused`` with that id."""

    id: Count | None = None


class Hello(Request):
    """The first message. The client makes up the ``key``, which is its secret for this table."""

    type: Literal["hello"]
    key: Secret


class Ping(Request):
    """Does nothing. Its acknowledgement shows that the connection still lives."""

    type: Literal["ping"]


class Sit(Request):
    """Take a place from the next deal on, or change your name."""

    type: Literal["sit"]
    name: Word


class Leave(Request):
    """Give up your place. A bot finishes your deal."""

    type: Literal["leave"]


class Start(Request):
    """Shuffle for deal number ``deal``. The first is the host's to start, later ones anyone's."""

    type: Literal["start"]
    deal: Count


class Cut(Request):
    """Lift ``cards`` off the sealed deck."""

    type: Literal["cut"]
    deal: Count
    cards: Annotated[int, Field(ge=0, le=51)]


class Play(Request):
    """Answer the scene with this ``deal`` and ``step``. A repeat is acknowledged, and harmless."""

    type: Literal["move"]
    deal: Count
    step: Count
    move: Word


class Hint(Request):
    """On your turn, where hints are allowed: get ``advice``, or a ``move``'s ``verdict``."""

    type: Literal["hint"]
    deal: Count
    step: Count
    move: Word | None = None


class Concede(Request):
    """Lose this deal now."""

    type: Literal["concede"]
    deal: Count


class Cover(Request):
    """Hand a seat to a bot: your own, or that of a player who keeps everyone waiting."""

    type: Literal["cover"]
    player: Word


class Return(Request):
    """Take your seat back from the bot."""

    type: Literal["return"]


class React(Request):
    """Show everyone a reaction."""

    type: Literal["react"]
    reaction: Reaction


class HostRequest(Request):
    pass


class Configure(HostRequest):
    """Host: replace the settings. Seats, bots, rules and open hands wait for the next deal."""

    type: Literal["configure"]
    settings: Settings


class Pause(HostRequest):
    """Host: stop or go on."""

    type: Literal["pause"]
    on: bool


class Lock(HostRequest):
    """Host: keep out, or let in, everyone without a place."""

    type: Literal["lock"]
    on: bool


class Abandon(HostRequest):
    """Host: end this deal so that it counts for nobody."""

    type: Literal["abandon"]
    deal: Count


class Remove(HostRequest):
    """Host: send a player away for good, and lock the table."""

    type: Literal["remove"]
    player: Word


class Invite(HostRequest):
    """Host: give a place to a program that will connect with ``key``. It is sent ``question``s."""

    type: Literal["invite"]
    key: Secret
    name: Word


class Delete(HostRequest):
    """Host: delete the table and its deals."""

    type: Literal["delete"]


Incoming = Annotated[
    Hello
    | Ping
    | Sit
    | Leave
    | Start
    | Cut
    | Play
    | Hint
    | Concede
    | Cover
    | Return
    | React
    | Configure
    | Pause
    | Lock
    | Abandon
    | Remove
    | Invite
    | Delete,
    Field(discriminator="type"),
]
INCOMING: TypeAdapter[Request] = TypeAdapter(Incoming)


class PlayOn(Strict):
    """The position of the deal at ``replay`` after ``step`` moves, and the ``seat`` to play."""

    replay: Word
    step: Count
    seat: Count


class NewTable(Strict):
    """Its maker sits down as the host. With ``start``, the first deal is shuffled at once."""

    key: Secret
    name: Word
    settings: Settings = Settings()
    start: bool = False
    play_on: PlayOn | None = None


def read(shape: TypeAdapter[T], text: str | bytes) -> T:
    try:
        return shape.validate_json(text)
    except ValidationError as error:
        fault = error.errors(include_url=False, include_input=False)[0]
        place = quote(".".join(map(str, fault["loc"])), 60) if fault["loc"] else "the message"
        raise Refused(Why.BAD_MESSAGE, reason=f"{place}: {fault['msg'][:300]}") from None
