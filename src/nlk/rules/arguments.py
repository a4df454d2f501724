"""Checks of what callers pass in, so that a wrong type gets a clear error where it is made."""

import random
from operator import index
from typing import SupportsIndex

from nlk.rules.codes import Setup
from nlk.rules.errors import BadSetup, quote

# A generator, the seed of a new one, or None for the system's randomness.
Randomness = random.Random | int | None


def as_generator(rng: Randomness, needs: str = "shuffle") -> random.Random:
    """The generator that ``rng`` stands for. Any object with the method ``needs`` will do."""
    if rng is None:
        return random.SystemRandom()
    if isinstance(rng, random.Random) or hasattr(rng, needs):
        return rng  # type: ignore[return-value]
    if isinstance(rng, SupportsIndex) and not isinstance(rng, bool):
        return random.Random(index(rng))
    raise BadSetup(Setup.NOT_A_SEED, text=quote(rng))


def check_integer(value: object, argument: str) -> None:
    """Refuse all but whole numbers, of which NumPy's are some."""
    if not hasattr(value, "__index__"):
        raise BadSetup(Setup.NOT_AN_INTEGER, argument=argument, text=quote(value))
