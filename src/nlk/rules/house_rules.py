"""The points on which tables may differ.

A house rule is declared here and nowhere else. Its command-line option, its table setting, its tag
in a record and its field in the browser's forms all come from :data:`CHOICES`.
"""

from dataclasses import dataclass, fields
from typing import Literal, get_args

from nlk.rules.codes import Setup
from nlk.rules.errors import BadSetup, quote

# Rises if a ruling ever changes, so that old records still say how they were played.
RULES_VERSION = 1


@dataclass(frozen=True, slots=True)
class HouseRules:
    """A table's choices where the published rules can be read in two ways.

    Attributes:
        trick: Which cards count toward a trick's size (rule 12): those that lie on the ``table``,
            or all that were ``played`` to it, taken or not.
        take: Which card a taker gets (rule 11): the ``bottom`` one, or the ``lowest`` in rank.

    Raises:
        BadSetup: If a rule is given any other value.

    Examples:
        >>> HouseRules(take="lowest")
        HouseRules(trick='table', take='lowest')
    """

    trick: Literal["table", "played"] = "table"
    take: Literal["bottom", "lowest"] = "bottom"

    def __post_init__(self) -> None:
        for name, values in CHOICES.items():
            if (value := getattr(self, name)) not in values:
                raise BadSetup(
                    Setup.BAD_HOUSE_RULE,
                    rule=name,
                    values=", ".join(values),
                    english=" or ".join(values),
                    text=quote(str(value)),
                )


def check_rules(rules: object) -> None:
    """Refuse a dict or a preset's name at once: the rules are first read in phase 2."""
    if not isinstance(rules, HouseRules):
        raise BadSetup(Setup.NOT_HOUSE_RULES, text=quote(rules))


# Each house rule's values, the default first.
CHOICES: dict[str, tuple[str, ...]] = {
    rule.name: get_args(rule.type) for rule in fields(HouseRules)
}
DEFAULT_RULES = HouseRules()
# Sets of house rules that have a name. "literal" takes the published rules word for word.
PRESETS = {"standard": DEFAULT_RULES, "literal": HouseRules(trick="played", take="lowest")}
