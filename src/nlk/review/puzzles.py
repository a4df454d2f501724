"""Endings with exactly one saving move, which ``greedy`` misses: mining them, and their file."""

import hashlib
import json
import random
from collections.abc import Iterable
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from nlk import engine
from nlk.bots import make_bot
from nlk.compat import TypedDict
from nlk.record import position_to_json
from nlk.review.judging import analyse
from nlk.rules import Deal, Shedding, View

FORMAT_VERSION = 1
# More cards than this are too many to work out in one's head.
_MOST_CARDS = 16
_BUNDLED = Path(__file__).with_name("puzzles.json")


class Puzzle(TypedDict):
    """An ending in which exactly one move escapes.

    Attributes:
        id: A hash of the position, so that a link to it works in any collection that has it.
        level: The difficulty: 1, 2 or 3.
        position: The ending, as in the engine protocol.
        solution: The move that escapes.
    """

    id: str
    level: int
    position: dict[str, Any]
    solution: str


@cache
def bundled_puzzles() -> dict[str, Puzzle]:
    return {puzzle["id"]: puzzle for puzzle in json.loads(_BUNDLED.read_bytes())["puzzles"]}


def puzzle_of(day: date) -> Puzzle:
    puzzles = list(bundled_puzzles().values())
    return puzzles[day.toordinal() % len(puzzles)]


def collection_text(puzzles: Iterable[Puzzle], command: str) -> str:
    lines = ",\n".join(json.dumps(puzzle, separators=(",", ":")) for puzzle in puzzles)
    head = f'"format":"nlk-puzzles","version":{FORMAT_VERSION},"command":{json.dumps(command)}'
    return f'{{{head},"puzzles":[\n{lines}\n]}}\n'


def mine(seed: int, number: int) -> Puzzle | None:
    """Play one deal of self-play, and return the hardest puzzle in its ending, if it has any."""
    rng, bot, found = random.Random(f"puzzles {seed} {number}"), make_bot("skilled"), []
    deal = Deal.shuffled(rng.choice((4, 4, 5, 6)), rng)
    while not deal.result:
        position = deal.position
        if isinstance(position, Shedding) and (puzzle := _as_puzzle(position)):
            found.append(puzzle)
        deal = deal.play(bot.choose(deal.view))
    return max(found, key=lambda puzzle: puzzle["level"], default=None)


def _as_puzzle(position: Shedding) -> Puzzle | None:
    cards = sum(map(len, position.hands)) + len(position.table)
    if len(position.holders) != 2 or not 4 <= cards <= _MOST_CARDS:
        return None
    if len(position.legal_moves()) < 3:  # With two, it is always the one that greedy avoids.
        return None
    view, best = View.at(position), engine.solve(position).best
    if len(best) != 1 or make_bot("greedy").choose(view) in best:
        return None
    # Hard means many cards to think through, and many later turns at which one can go wrong.
    pitfalls = 0
    while not view.result:
        if view.turn == position.turn:
            pitfalls += len(engine.solve(view.position).best) < len(view.legal_moves())
        view = view.play(analyse(view, 200).move)
    hardness, written = cards + 2 * pitfalls, position_to_json(position)
    return {
        "id": hashlib.sha256(json.dumps(written, sort_keys=True).encode()).hexdigest()[:8],
        "level": 1 + (hardness > 12) + (hardness > 19),
        "position": written,
        "solution": str(best[0]),
    }
