"""Options and helpers that several commands share."""

import math
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click
from platformdirs import user_data_path

from nlk.bots import BOT_NAMES
from nlk.bots.spec import names_a_bot, without_spaces
from nlk.cli.translated import Failure, current_words, option, told
from nlk.languages import Words
from nlk.record import Record, RecordError
from nlk.record.files import system_error
from nlk.rules.cards import MAX_PLAYERS, MIN_PLAYERS
from nlk.rules.house_rules import CHOICES, PRESETS

PLAYERS = click.IntRange(MIN_PLAYERS, MAX_PLAYERS)


class BotName(click.Choice[str]):
    """A built-in bot's name in any case, or else what ``make_bot`` takes. It loads nothing."""

    def __init__(self) -> None:
        super().__init__((*BOT_NAMES, "module:Class", "file.py:Class"))

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        text = without_spaces(str(value))
        name, colon, rest = text.partition(":")
        text = name.lower() + colon + rest if name.lower() in BOT_NAMES else text
        return text if names_a_bot(text) else super().convert(value, param, ctx)


def _describe_bot(words: Words) -> str:
    return words("help.bot", known=words.listing(BOT_NAMES))


bot = option(
    "--bot", type=BotName(), metavar="BOT", default="best", about=_describe_bot, usually="best"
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


def house_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --rules and an option for each house rule, and passes on their sum as ``rules``."""

    @wraps(command)
    def with_rules(*arguments: Any, rules: str, **given: Any) -> None:
        chosen = {name: value for name in CHOICES if (value := given.pop(name))}
        command(*arguments, rules=replace(PRESETS[rules], **chosen), **given)

    decorated: Callable[..., None] = with_rules
    for name, values in reversed(CHOICES.items()):
        decorated = option(
            f"--{name.replace('_', '-')}",
            type=click.Choice(values, case_sensitive=False),
            about=partial(_describe_house_rule, name),
            usually=values[0],
        )(decorated)
    return option(
        "--rules",
        type=click.Choice(list(PRESETS), case_sensitive=False),
        default="standard",
        about="help.preset",
        usually="standard",
    )(decorated)


def _describe_house_rule(name: str, words: Words) -> str:
    meanings = (words("noted", text=words(f"{name}.{v}").lower(), note=v) for v in CHOICES[name])
    return words("help.house_rule", rule=words(f"setting.{name}"), values=words.listing(meanings))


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
    except BrokenPipeError:
        raise
    except (RecordError, OSError) as error:
        why = told(error if isinstance(error, RecordError) else system_error(error))
        raise Failure(f"{click.format_filename(path)}: {why}") from None


def check_deal(path: Path, record: Record, number: int) -> None:
    """Refuse a deal's number that is beyond the record's last."""
    if number > (deals := len(record.match.deals)):
        raise Failure(current_words()("cli.no_such_deal", file=path, count=deals, number=number))
