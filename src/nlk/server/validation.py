"""The server's edge: whatever comes from outside is checked here against its declared type."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from nlk.rules.errors import quote
from nlk.table import commands
from nlk.table.group_commands import GroupCommand
from nlk.table.refusals import Refused, TableRefusal

T = TypeVar("T")

_STRICT = ConfigDict(extra="forbid", frozen=True, strict=True)

Count = Annotated[int, Field(**commands.COUNT)]
ShortText = Annotated[str, Field(**commands.SHORT_TEXT)]
Secret = Annotated[str, Field(**commands.SECRET)]


class Body(BaseModel):
    """The JSON body of an HTTP request."""

    model_config = _STRICT


@dataclass(frozen=True, kw_only=True)
class Hello(commands.Command):
    """The first message. The client makes up the ``key``, which is its secret for this table.

    One that ``waits`` is not refused by a locked table, but sent ``door`` until it is let in. A
    shared ``screen`` has no seat and sees no hand.
    """

    type: Literal["hello"]
    key: str = field(metadata=commands.SECRET)
    waits: bool = False
    screen: bool = False


@dataclass(frozen=True, kw_only=True)
class Ping(commands.Command):
    """Does nothing. Its acknowledgement shows that the connection still lives."""

    type: Literal["ping"]


Incoming = Annotated[Hello | Ping | commands.AnyCommand | GroupCommand, Field(discriminator="type")]
INCOMING: TypeAdapter[commands.Command] = TypeAdapter(Incoming, config=_STRICT)


def read(shape: TypeAdapter[T], text: str | bytes) -> T:
    """Parse JSON of this shape, or raise a refusal that names the first fault and its place."""
    try:
        return shape.validate_json(text)
    except ValidationError as error:
        fault = error.errors(include_url=False, include_input=False)[0]
        place = quote(".".join(map(str, fault["loc"])), 60) if fault["loc"] else "the message"
        # Pydantic words this one for a programmer who calls a dataclass.
        is_extra = fault["type"] == "unexpected_keyword_argument"
        reason = "Extra inputs are not permitted" if is_extra else fault["msg"][:300]
        raise Refused(TableRefusal.BAD_MESSAGE, reason=f"{place}: {reason}") from None
