"""The rules of NLK, written to be read: immutable, with no I/O and no dependencies.

A :class:`Match` is a run of deals. A :class:`Deal` is a :class:`View`, which is all that the
players have seen, and the talon's secret order. A view holds the moves so far and the position:
:class:`Collecting` in phase 1, :class:`Shedding` in phase 2. Seats count from 0, in the order of
play. "Rule 6" and the like are the numbers that ``nlk rules`` prints.
"""

from nlk.rules.cards import Card, Suit, full_deck
from nlk.rules.codes import Refusal
from nlk.rules.collecting import Collecting
from nlk.rules.deal import Deal, cut, shuffle
from nlk.rules.errors import BadSetup, IllegalMove, NlkError
from nlk.rules.house_rules import HouseRules
from nlk.rules.match import Match
from nlk.rules.moves import Draw, Give, Keep, Move, Take, parse_move
from nlk.rules.result import Ending, Result
from nlk.rules.shedding import Shedding
from nlk.rules.view import Position, Step, View

__all__ = [
    "BadSetup",
    "Card",
    "Collecting",
    "Deal",
    "Draw",
    "Ending",
    "Give",
    "HouseRules",
    "IllegalMove",
    "Keep",
    "Match",
    "Move",
    "NlkError",
    "Position",
    "Refusal",
    "Result",
    "Shedding",
    "Step",
    "Suit",
    "Take",
    "View",
    "cut",
    "full_deck",
    "parse_move",
    "shuffle",
]
