"""What the host can choose for a table."""

from dataclasses import dataclass, field
from typing import Literal

from nlk.rules import HouseRules
from nlk.rules.cards import MAX_PLAYERS, MIN_PLAYERS
from nlk.rules.house_rules import CHOICES

Level = Literal["beginner", "casual", "skilled", "expert"]
Pace = Literal["slow", "normal", "fast", "instant"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings(HouseRules):
    """A table's settings, among which is every house rule.

    ``seats`` is the least that are dealt: bots fill up to it, and more people add to it. ``timer``
    is the seconds for a turn, or 0 for no limit. ``tracker`` shows everyone the cards that were set
    aside and taken lately, and ``open_hands`` shows them all cards.
    """

    seats: int = field(default=MIN_PLAYERS, metadata={"ge": MIN_PLAYERS, "le": MAX_PLAYERS})
    level: Level = "casual"
    pace: Pace = "normal"
    timer: int = field(default=0, metadata={"ge": 0, "le": 600})
    open_hands: bool = False
    tracker: bool = False
    hints: bool = False

    @property
    def rules(self) -> HouseRules:
        return HouseRules(**{name: getattr(self, name) for name in CHOICES})
