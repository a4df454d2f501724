"""``nlk rules``."""

import click

from nlk.cli.translated import TranslatedCommand, current_words
from nlk.languages import rules_text
from nlk.terminal.rulebook import Rulebook
from nlk.terminal.screen import make_console


@click.command("rules", cls=TranslatedCommand)
def command() -> None:
    """Print the rules."""
    make_console().print(Rulebook(rules_text(current_words().language)))
