"""Options and helpers that several commands share."""

import math
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any

import click
from platformdirs import user_data_path

from nlk.bots import BOT_NAMES
from nlk.languages import LANGUAGES
from nlk.record import Record, RecordError
from nlk.rules.cards import MAX_PLAYERS, MIN_PLAYERS
from nlk.rules.errors import count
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
language = click.option(
    "--language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default="en",
    show_default=True,
    help="English, Hungarian or Japanese.",
)
workers = click.option(
    "--workers", type=click.IntRange(1, 1024), help="Local processes.  [default: all cores]"
)
scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="Use this Dask scheduler's workers instead."
)


class Number(click.FloatRange):
    """A finite number in a range. Click's own lets ``nan`` through."""

    def __init__(self, least: float, most: float = 1e6) -> None:
        super().__init__(least, most)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        return self.fail(f"{value} is not a number.", param, ctx) if math.isnan(number) else number


def storage(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --data and --database, and passes on whichever applies as ``place``."""

    @click.option("--data", type=click.Path(path_type=Path), metavar="DIR", help="The data folder.")
    @click.option("--database", metavar="URL", help="Use PostgreSQL instead.  [env: NLK_DATABASE]")
    @wraps(command)
    def with_place(data: Path | None, database: str | None, **rest: Any) -> None:
        if data and database:
            raise click.UsageError("give --data or --database, not both")
        command(place=data or database or os.environ.get("NLK_DATABASE") or data_folder(), **rest)

    return with_place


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
    except OSError as error:
        if isinstance(error, BrokenPipeError):
            raise
        raise click.ClickException(f"{click.format_filename(path)}: {error.strerror}") from None


def check_deal(path: Path, record: Record, number: int) -> None:
    if number > (deals := len(record.match.deals)):
        raise click.ClickException(f"{path} has {count(deals, 'deal')}, so no deal {number}")
