"""``nlk rules``."""

from importlib.resources import files

import click
from rich.markdown import Markdown

from nlk.terminal.screen import make_console


@click.command("rules")
def command() -> None:
    """Print the rules, with our rulings marked."""
    make_console().print(Markdown(files("nlk").joinpath("rules.md").read_text("utf-8")))
