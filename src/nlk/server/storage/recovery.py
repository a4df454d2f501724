"""A recovery link: whoever runs the server makes a key, and leaves a note that vouches for it."""

import secrets
from dataclasses import dataclass

from pydantic import TypeAdapter, ValidationError

from nlk.server.storage.database import Database
from nlk.table import results
from nlk.table.codes import hash_key

VALID_HOURS = 24


@dataclass(frozen=True, slots=True)
class _Note:
    key: str  # Hashed, as everywhere.
    player: str
    until: int


_NOTE = TypeAdapter(_Note)


def issue(database: Database, code: str, player: str) -> str:
    """A key that takes this player's seat when it is first used. An earlier one becomes void."""
    secret = secrets.token_hex(16)
    note = _Note(hash_key(secret), player, results.now() + VALID_HOURS * 3600)
    with database.transaction():
        database.keep_recovery(code, _NOTE.dump_json(note).decode())
    return secret


def vouched_for(database: Database, code: str, key: str) -> str | None:
    """The player whose seat this hashed key may take."""
    try:
        note = _NOTE.validate_json(database.recovery(code) or "")
    except ValidationError:
        return None
    return note.player if note.key == key and results.now() < note.until else None
