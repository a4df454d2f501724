"""Hints and warnings during a game, in the browser client's own words."""

import sys
import time

from rich.text import Text

from nlk import engine
from nlk.display import scene
from nlk.languages import Words
from nlk.review import advise, judge
from nlk.rules import Move, View
from nlk.terminal.narration import Narrator
from nlk.terminal.screen import phrase


def wait_for_engine(words: Words) -> None:
    """Return when the engine is ready. Waiting here spares a player its own notice, in English."""
    if not engine.is_compiled() and not engine.is_ready():
        print(words("game.compiling"), file=sys.stderr)
    while not engine.is_ready():
        time.sleep(0.05)


def points(share: float, decimals: int = 0) -> str:
    """A share of one loss, in percentage points."""
    return f"{100 * share:.{decimals}f}"


def chance_words(share: float, exact: bool) -> str:
    """A chance in per cent. Only a certainty reads 0 or 100."""
    figure = points(share)
    return figure if exact else {"0": "<1", "100": ">99"}.get(figure, figure)


def certainty(exact: bool, words: Words) -> str:
    return words("exact" if exact else "estimate")


def hint(view: View, narrator: Narrator) -> Text:
    """The engine's move, and the mover's chance to lose."""
    words = narrator.words
    wait_for_engine(words)
    advice = advise(view)
    move = narrator.move(advice["move"], scene(view))
    chance = chance_words(advice["loses"][view.turn], advice["exact"])
    said = phrase(words, "hint.is", move=move, chance=chance)
    return Text.assemble(said, words.space, certainty(advice["exact"], words))


def warning(view: View, move: Move, words: Words) -> str | None:
    """What a move costs, if it is very bad."""
    if len(view.legal_moves()) == 1:
        return None
    wait_for_engine(words)
    choice = judge(view, move)
    is_very_bad = choice["grade"] == "very_bad"
    return words("hint.warning", count=points(choice["cost"])) if is_very_bad else None
