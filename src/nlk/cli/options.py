"""Options and helpers that several commands share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from platformdirs import user_data_path

from nlk.bots import BOT_NAMES
from nlk.record import RecordError
from nlk.rules.cards import MAX_PLAYERS, MIN_PLAYERS
from nlk.rules.house_rules import CHOICES

PLAYERS = click.IntRange(MIN_PLAYERS, MAX_PLAYERS)

bot = click.option(
    "--bot",
    type=click.Choice(BOT_NAMES, case_sensitive=False),
    default="best",
    show_default=True,
    help="Which bot plays.",
)
trick = click.option(
    "--trick",
    type=click.Choice(CHOICES["trick"], case_sensitive=False),
    default="table",
    show_default=True,
    help="House rule: a trick counts the cards on the table, or all that were played.",
)
take = click.option(
    "--take",
    type=click.Choice(CHOICES["take"], case_sensitive=False),
    default="bottom",
    show_default=True,
    help="House rule: a taker gets the bottom card, or the lowest rank.",
)


def data_folder() -> Path:
    """Where games are kept unless the user says otherwise."""
    return Path(os.environ.get("NLK_DATA") or user_data_path("nlk", appauthor=False))


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name in front of any complaint about its record."""
    try:
        yield
    except RecordError as error:
        raise click.ClickException(f"{click.format_filename(path)}: {error}") from None
