"""``nlk rules``."""

import click
from rich.markdown import Markdown

from nlk.cli import options
from nlk.languages import rules_text
from nlk.terminal.screen import make_console


@click.command("rules")
@options.language
def command(language: str) -> None:
    """Print the rules, with our rulings marked."""
    make_console().print(Markdown(rules_text(language)))
