"""The people of a table, and what they ask of its host. Both are stored as part of its sheet."""

from dataclasses import dataclass, field
from typing import Literal

from nlk.table.codes import id_for

RequestKind = Literal["claim", "sit", "watch", "screen"]


@dataclass(frozen=True, slots=True)
class Member:
    """Someone with a place at the table. ``id`` is public; ``key`` is the hash of their secret.

    While they are covered, a bot makes their moves. Their id stays when their key changes.
    """

    id: str
    key: str
    name: str
    is_covered: bool = field(default=False, metadata={"alias": "covered"})
    is_program: bool = field(default=False, metadata={"alias": "program"})
    sits_out_until: int = 0  # In Unix seconds, so that it does not last into next week.
    has_played: bool = False
    is_regular: bool = False  # They have been dealt in before the host's eyes, so may stand in.
    old_keys: tuple[str, ...] = ()  # These no longer open the seat.
    old_ids: tuple[str, ...] = ()  # Of the second rows that were merged into theirs.
    kept_face: str = ""  # See ``face``.

    @property
    def face(self) -> str:
        """The text that their picture is drawn from: as a rule, their first name at this table."""
        return self.kept_face or self.name

    @property
    def sits_out(self) -> bool:
        return self.sits_out_until > 0

    @property
    def ids(self) -> tuple[str, ...]:
        return (self.id, *self.old_ids)

    def holds(self, key: str) -> bool:
        """Of someone who left before keys were remembered, only the id is known."""
        return key == self.key if self.key else id_for(key) == self.id


@dataclass(frozen=True, slots=True)
class Request:
    """What the holder of ``key`` asks the host for. A claim is to be ``player``."""

    id: str
    key: str
    kind: RequestKind
    player: str | None
    name: str
    asked: int
    is_declined: bool = False
