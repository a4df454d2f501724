"""Proof of a fair deal: a salted hash of the deck, published before the cut."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from nlk.record.codes import Content
from nlk.rules import BadSetup, Card, cut


def new_salt() -> str:
    return secrets.token_hex(16)


def deck_hash(salt: str, deck: Sequence[Card]) -> str:
    """SHA-256 of the salt and the cards, top first, joined by single spaces."""
    text = " ".join([salt, *map(str, deck)])
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


@dataclass(frozen=True, slots=True)
class Seal:
    """Proof that a deck was fixed before the cut, and not changed during the deal.

    Attributes:
        hash: The SHA-256 of the salt and the uncut deck, which was published before the cut.
        salt: A random word, kept secret during the deal so that the hash gives nothing away.
        cut: How many cards the cut lifted.
    """

    hash: str
    salt: str
    cut: int

    def verify(self, dealt: Sequence[Card]) -> None:
        """Make sure that a deck is the one that was sealed.

        Args:
            dealt: The whole deck after the cut, top first, as ``Deal.deck`` gives it.

        Raises:
            BadSetup: If it is not, or the cut is impossible.
        """
        cut(dealt, self.cut)
        shuffled = cut(dealt, -self.cut % len(dealt))
        if deck_hash(self.salt, shuffled) != self.hash:
            raise BadSetup(Content.SEAL_BROKEN)
