"""Tell a player what they can type."""

from rich.console import Console
from rich.text import Text

from nlk.display import Scene
from nlk.languages import Words
from nlk.languages.wrapping import two_columns
from nlk.terminal.narration import Narrator
from nlk.terminal.screen import card_text, phrase, say
from nlk.terminal.vocabulary import usual_word


def show_menu(console: Console, scene: Scene, narrator: Narrator) -> None:
    """The mover's task, and the legal moves as they may be typed."""
    words = narrator.words
    options = [_option(move, scene, narrator) for move in scene["legal"]]
    say(console, phrase(words, "game.task", task=narrator.task(scene)))
    if len(options) == 1:
        say(console, phrase(words, "game.only_move", move=options[0]))
    elif scene["phase"] == 1 or scene["trick"]:  # At a lead they are the whole hand, just shown.
        say(console, phrase(words, "game.moves", moves=Text(words.comma).join(options)))


def show_help(console: Console, words: Words) -> None:
    topics = ("collecting", "shedding", "always")
    rows = [(words(f"keys.{topic}"), words(f"keys.{topic}.list")) for topic in topics]
    console.print("\n".join(two_columns(rows, console.width)))


def _option(move: str, scene: Scene, narrator: Narrator) -> Text:
    words, (kind, _, seat) = narrator.words, move.partition(":")
    if kind not in ("draw", "keep", "give", "take"):
        return card_text(move)
    typed = usual_word(kind, words)
    if kind == "give":
        return phrase(words, "noted", text=f"{typed} {seat}", note=narrator.names[int(seat)])
    if kind == "take" and scene["to_take"]:
        return phrase(words, "noted", text=typed, note=card_text(scene["to_take"]))
    return Text(typed)
