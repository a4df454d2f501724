"""The points on which tables may differ.

A house rule is declared here and nowhere else. Its command-line option, its table setting, its tag
in a record and its field in the browser's forms all come from :data:`CHOICES`.
"""

from dataclasses import dataclass, fields
from typing import Literal, get_args

from nlk.rules.errors import BadSetup, quote

# Rises if a ruling ever changes, so that old records still say how they were played.
RULES_VERSION = 1


@dataclass(frozen=True, slots=True)
class HouseRules:
    """``trick`` says which cards count in rule 12, and ``take`` which card goes in rule 11."""

    trick: Literal["table", "played"] = "table"
    take: Literal["bottom", "lowest"] = "bottom"

    def __post_init__(self) -> None:
        for name, values in CHOICES.items():
            if (value := getattr(self, name)) not in values:
                raise BadSetup(
                    f"the house rule {name} is {' or '.join(values)}, not {quote(str(value))}"
                )


# Each house rule's values, the default first.
CHOICES: dict[str, tuple[str, ...]] = {
    rule.name: get_args(rule.type) for rule in fields(HouseRules)
}
DEFAULT_RULES = HouseRules()
# Sets of house rules that have a name. "literal" takes the published rules word for word.
PRESETS = {"standard": DEFAULT_RULES, "literal": HouseRules(trick="played", take="lowest")}
