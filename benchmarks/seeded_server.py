"""``nlk``, with decks and dealers that follow from a seed: ``python seeded_server.py SEED serve``.

The n-th table of a size gets the same cards in every version of nlk, whatever other tables do.
"""

import random
import runpy
import secrets
import sys
from collections import Counter
from collections.abc import MutableSequence
from typing import Any

_MOST_SEATS = 9


def seed_the_tables(seed: str) -> None:
    uses: Counter[str] = Counter()

    def source(purpose: str) -> random.Random:
        uses[purpose] += 1
        return random.Random(f"{seed} {purpose} {uses[purpose]}")

    class SeededShuffle(random.SystemRandom):
        def shuffle(self, x: MutableSequence[Any]) -> None:
            source(f"deck of {len(x)}").shuffle(x)

    def dealer_or_cut(choices: int) -> int:
        # Tables reach their cut in no fixed order, so every cut is the same.
        return source(f"dealer of {choices}").randrange(choices) if choices <= _MOST_SEATS else 0

    vars(random)["SystemRandom"] = SeededShuffle
    vars(secrets)["randbelow"] = dealer_or_cut


if __name__ == "__main__":
    seed_the_tables(sys.argv.pop(1))
    runpy.run_module("nlk", run_name="__main__")
