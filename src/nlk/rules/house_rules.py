"""The two points on which tables may differ."""

from dataclasses import dataclass
from typing import Literal

from nlk.rules.errors import BadSetup, quote

# Rises if a ruling ever changes, so that old records still say how they were played.
RULES_VERSION = 1

CHOICES = {"trick": ("table", "played"), "take": ("bottom", "lowest")}


@dataclass(frozen=True, slots=True)
class HouseRules:
    """``trick`` says which cards count in rule 12, and ``take`` which card goes in rule 11."""

    trick: Literal["table", "played"] = "table"
    take: Literal["bottom", "lowest"] = "bottom"

    def __post_init__(self) -> None:
        for name, (usual, other) in CHOICES.items():
            value = getattr(self, name)
            if value not in (usual, other):
                raise BadSetup(
                    f"the house rule {name} is {usual} or {other}, not {quote(str(value))}"
                )


DEFAULT_RULES = HouseRules()
