"""Read lines from a keyboard or a pipe, and turn them into moves."""

import re
import sys
from collections.abc import Sequence

from rich.console import Console

from nlk.record.typed import plain, typed_move
from nlk.rules import BadSetup, Card, Give, Move, NlkError, View
from nlk.rules.errors import quote

MAX_INPUT = 200

HELP = """\
Phase 1   draw (d), keep (k), give 2 (g 2, or just 2), give NAME.
          A bare give will do when only one stack fits.
Phase 2   a card (10h, TH, ♥10), or take (t).
Any time  Enter makes the move when there is only one.
          hint asks the engine.
          undo (u) goes back to the last move made here, concede loses the deal,
          quit (q) stops, and help (?) shows this. `nlk rules` prints the rules."""

_SHORT = {"d": "draw", "k": "keep", "t": "take", "g": "give"}


def ask(console: Console, prompt: str) -> str:
    """One line, in plain lower case. Raises EOFError at the end of input."""
    console.print(prompt, end="")
    line = rest = sys.stdin.readline(MAX_INPUT)
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(65536)
    if not line:
        raise EOFError
    words = plain(line)
    if not sys.stdin.isatty():
        # Nothing echoes a pipe, and a transcript should show the answers.
        console.print("".join(filter(str.isprintable, words)))
    return words


def read_move(words: str, view: View, names: Sequence[str]) -> Move:
    """The move that a player means. Whether it is legal is for the rules to say."""
    legal = view.legal_moves()
    if not words:
        if len(legal) > 1:
            raise NlkError("there is more than one move, so type the one that you want")
        return legal[0]
    words = _SHORT.get(words, words)
    if re.fullmatch(r"[0-9]", words) and any(isinstance(move, Give) for move in legal):
        return Give(int(words))
    if match := re.fullmatch(r"(?:give|g)(?:[\s:]+(?:to\s+)?(?:seat\s+)?(.+)|([0-9]+))?", words):
        return _give(match[1] or match[2], legal, names)
    try:
        return typed_move(words.removeprefix("play "))
    except BadSetup:
        raise NlkError(f"{quote(words)} is not a move; type help to see them") from None


def _give(target: str | None, legal: list[Move], names: Sequence[str]) -> Move:
    if target is None:
        gives = [move for move in legal if isinstance(move, Give)]
        if len(gives) != 1:
            raise NlkError("say which seat to give to" if gives else "no stack fits")
        return gives[0]
    if re.fullmatch(r"[0-9]+", target):
        return Give(int(target))
    seats = [seat for seat, name in enumerate(names) if plain(name) == target]
    seats = seats or [seat for seat, name in enumerate(names) if plain(name).startswith(target)]
    if len(seats) != 1:
        raise NlkError(f"{quote(target)} does not name one player; use the seat's number")
    return Give(seats[0])


def menu(view: View, names: Sequence[str]) -> str:
    """The legal moves, as they may be typed."""
    moves = view.legal_moves()
    if len(moves) == 1:
        return f"Only move: {_option(moves[0], names)} (press Enter)"
    if all(isinstance(move, Card) for move in moves):
        return "Lead any card."
    return "Moves: " + ", ".join(_option(move, names) for move in moves)


def _option(move: Move, names: Sequence[str]) -> str:
    if isinstance(move, Give):
        return f"give {move.seat} ({names[move.seat]})"
    return move.face if isinstance(move, Card) else str(move)
