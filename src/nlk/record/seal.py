"""Proof of a fair deal: a salted hash of the deck, published before the cut."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from nlk.rules import BadSetup, Card, cut


def new_salt() -> str:
    return secrets.token_hex(16)


def deck_hash(salt: str, deck: Sequence[Card]) -> str:
    """SHA-256 of the salt and the cards, top first, joined by single spaces."""
    text = " ".join([salt, *map(str, deck)])
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


@dataclass(frozen=True, slots=True)
class Seal:
    """The published ``hash``, its ``salt``, and how many cards the ``cut`` lifted."""

    hash: str
    salt: str
    cut: int

    def verify(self, dealt: Sequence[Card]) -> None:
        """Raise :class:`BadSetup` unless ``dealt`` is the sealed deck after the cut."""
        cut(dealt, self.cut)
        shuffled = cut(dealt, -self.cut % len(dealt))
        if deck_hash(self.salt, shuffled) != self.hash:
            raise BadSetup("the deck, salt and cut do not match the hash")
