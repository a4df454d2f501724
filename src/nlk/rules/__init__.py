"""The rules of NLK, written to be read: immutable, with no I/O and no dependencies."""

from nlk.rules.cards import Card, Suit, full_deck
from nlk.rules.collecting import Collecting
from nlk.rules.deal import Deal, cut, shuffle
from nlk.rules.errors import BadSetup, IllegalMove, NlkError, Refusal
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
