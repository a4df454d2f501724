"""The code that finds a table, and the key that holds a seat at it."""

import hashlib
import re
import secrets

from nlk.record.typed import plain

# No letters or digits that look alike, and no vowels, so that a code never spells a word.
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"
CODE_LENGTH = 6
_SCREEN = "screen:"


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def parse_code(typed: str) -> str | None:
    """A table's code, however it was typed, or ``None`` if this cannot be one."""
    code = re.sub(r"[\s-]", "", plain(typed[:40])).upper()
    return code if len(code) == CODE_LENGTH and set(code) <= set(CODE_LETTERS) else None


def hash_key(secret: str) -> str:
    """Only a key's hash is stored, so that a copy of the database opens no seat."""
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


def screen_key(key: str) -> str:
    """What a shared screen goes by. No secret hashes to it, so a screen never holds a seat."""
    return _SCREEN + key


def is_screen(key: str) -> bool:
    return key.startswith(_SCREEN)


def id_for(key: str) -> str:
    """The public id of someone who first sits down with this hashed key."""
    return key[:20]
