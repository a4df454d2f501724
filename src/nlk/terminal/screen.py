"""Write to the terminal in the player's language. Names are plain text, never markup."""

from collections.abc import Iterable
from dataclasses import dataclass
from string import Formatter

from rich.console import Console, ConsoleOptions, RenderResult
from rich.progress import Progress, ProgressColumn
from rich.text import Text

from nlk.languages import Words
from nlk.languages.wrapping import line_starts
from nlk.rules import Card, Suit
from nlk.rules.errors import printable

_RED_SUITS = (Suit.HEARTS, Suit.DIAMONDS)


def make_console() -> Console:
    """At most 80 cells wide, and with nothing read into the text that it prints."""
    console = Console(highlight=False, markup=False, emoji=False)
    console.width = min(console.width, 80)
    return console


def progress_bar(*more: ProgressColumn) -> Progress:
    """On standard error, and only if that is a terminal."""
    console, columns = Console(stderr=True), (*Progress.get_default_columns(), *more)
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


@dataclass(frozen=True)
class Wrapped:
    """Styled text that Rich prints with the line breaks of any of our languages."""

    text: Text

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for paragraph in self.text.split(allow_blank=True):
            for line in paragraph.divide(line_starts(paragraph.plain, options.max_width)):
                line.rstrip()
                yield line


def say(console: Console, text: str | Text, style: str = "") -> None:
    """Print a paragraph."""
    text = printable(text) if isinstance(text, str) else text
    console.print(Wrapped(Text.assemble(text, style=style)))


def phrase(words: Words, key: str, /, *, you: bool = False, **blanks: object) -> Text:
    """A text of the catalogue whose blanks may be styled, as cards are."""
    text = Text()
    for literal, blank, _, _ in Formatter().parse(words.template(key, you, blanks.get("count"))):
        value = blanks[blank] if blank else ""
        text.append(literal).append(value if isinstance(value, Text) else printable(value))
    return text


def card_text(notation: str, style: str = "bold") -> Text:
    card = Card.parse(notation)
    return Text(card.face, style=f"{style} red" if card.suit in _RED_SUITS else style)


def cards_text(cards: Iterable[str]) -> Text:
    return Text(" ").join(map(card_text, cards))
