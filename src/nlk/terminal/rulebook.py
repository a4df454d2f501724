"""The rules as a page for the terminal."""

from typing import ClassVar

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import Markdown, Paragraph

from nlk.terminal.screen import Wrapped


class _WrappedParagraph(Paragraph):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Wrapped(self.text)


class Rulebook(Markdown):
    """Markdown whose paragraphs break into lines properly in Japanese too."""

    elements: ClassVar = Markdown.elements | {"paragraph_open": _WrappedParagraph}
