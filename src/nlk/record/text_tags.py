"""The tags of the text format: where each one's value goes in the document, and how it is read.

A ``#`` stands for a seat's number.
"""

from nlk.record.fields import Path
from nlk.rules.house_rules import CHOICES

DEAL_TAGS_V1: dict[str, tuple[Path, str]] = {
    "dealer": (("dealer",), "number"),
    "deck": (("deck",), "cards"),
    "talon": (("talon",), "cards"),
    "hash": (("seal", "hash"), "word"),
    "salt": (("seal", "salt"), "word"),
    "cut": (("seal", "cut"), "number"),
    "turn": (("position", "turn"), "number"),
    "drawn": (("position", "drawn"), "word"),
    "must draw": (("position", "must_draw"), "yes"),
    "trump": (("position", "trump"), "suit"),
    "table": (("position", "table"), "cards"),
    "trick size": (("position", "trick_size"), "number"),
    "played": (("position", "played"), "number"),
    "stack #": (("position", "stacks"), "cards"),
    "hand #": (("position", "hands"), "cards"),
    "moves": (("moves",), "moves"),
    "result": (("result",), "result"),
}
DEAL_TAGS_V2 = DEAL_TAGS_V1 | {
    "undos": (("undos",), "number"),
    "hints": (("hints",), "numbers"),
    "bot moves": (("bot_moves",), "numbers"),
    "weakened moves": (("weakened_moves",), "numbers"),
    "replaced moves": (("replaced_moves",), "numbers"),
}
HEADER_TAGS: dict[str, tuple[Path, str]] = {
    "rules version": (("rules_version",), "number"),
    "event": (("event",), "label"),
    "date": (("date",), "label"),
    **{rule.replace("_", " "): (("rules", rule), "word") for rule in CHOICES},
    "seat #": (("names",), "label"),
    "bot #": (("bots",), "label"),
}
