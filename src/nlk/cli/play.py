"""``nlk play``."""

from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from nlk.bots import BOT_NAMES, Bot, make_bot
from nlk.cli import options
from nlk.cli.translated import (
    Failure,
    Misuse,
    TranslatedCommand,
    chosen_language,
    current_words,
    option,
    told,
)
from nlk.record import Record, read_record
from nlk.record.files import system_error
from nlk.rules import HouseRules, Match
from nlk.rules.cards import MAX_PLAYERS, MIN_PLAYERS
from nlk.rules.errors import quote
from nlk.rules.house_rules import CHOICES
from nlk.terminal.game import Game
from nlk.terminal.saved_match import SavedMatch
from nlk.terminal.screen import make_console

_SETUP_OPTIONS = ("players", "name", "watch", "bot", "rules", *CHOICES)


@click.command("play", cls=TranslatedCommand)
@click.argument("file", required=False, type=click.Path(path_type=Path, dir_okay=False))
@option("--players", type=options.PLAYERS, metavar="N", about="help.play.players", usually=4)
@option("--name", multiple=True, metavar="NAME", about="help.play.name")
@option("--watch", is_flag=True, about="help.play.watch")
@options.bot
@options.house_rules
@option("--seed", type=int, metavar="N", about="help.play.seed")
@option("--deals", type=click.IntRange(1), metavar="N", about="help.play.deals")
@option("--resume", is_flag=True, about="help.play.resume")
@option("--hints", is_flag=True, about="help.play.hints")
@option("--warn", is_flag=True, about="help.play.warn")
@click.pass_context
def command(
    ctx: click.Context,
    /,
    file: Path | None,
    seed: int | None,
    deals: int | None,
    resume: bool,
    hints: bool,
    warn: bool,
    **setup: Any,
) -> None:
    """Play a new game, or go on with a saved one."""
    words = current_words()
    path = file or (_latest_file() if resume else _new_file())
    with options.naming(path):
        if resume or path.exists():
            record = read_record(path)
            for name in _SETUP_OPTIONS:
                if ctx.get_parameter_source(name) is not ParameterSource.DEFAULT:
                    raise Misuse(words("cli.for_new_game", name=f"--{name}", file=path))
        else:
            record = _new_record(**setup)
        people = len(record.names) - len(record.bots)
        hints = hints or people == 1
        if warn and not hints:
            raise Misuse(words("cli.warn_needs_hints"))
        bots = _seat_bots(record, seed)
        match = SavedMatch(record, path, seed)
        game = Game(make_console(), words, match, bots, hints=hints, warn=warn)
        game.run(deals or (None if people else 1))
    _say_goodbye(match, named=file is not None, seed=seed)


def _seat_bots(record: Record, seed: int | None) -> dict[int, Bot]:
    words, bots = current_words(), {}
    for seat, name in record.bots.items():
        if name not in BOT_NAMES:
            raise Failure(words("cli.no_bot", name=quote(name), known=words.listing(BOT_NAMES)))
        bots[seat] = make_bot(name, None if seed is None else seed + seat)
    return bots


def _say_goodbye(match: SavedMatch, named: bool, seed: int | None) -> None:
    """Unwrapped, so that the commands can be copied."""
    words, file = current_words(), click.format_filename(match.path)
    language = f" --language {chosen_language()}" if chosen_language() else ""
    click.echo(words("game.saved", file=file))
    if match.record.match.deals:
        click.echo(words("game.to_review", command=f'nlk review "{file}"{language}'))
    again = (f'"{file}"' if named else "--resume") + ("" if seed is None else f" --seed {seed}")
    click.echo(words("game.to_resume", command=f"nlk play {again}{language}"))


def _new_record(
    players: int | None, name: tuple[str, ...], watch: bool, bot: str, rules: HouseRules
) -> Record:
    words = current_words()
    if watch and name:
        raise Misuse(words("cli.watch_and_name"))
    people = () if watch else tuple(person.strip() for person in name) or (words("player"),)
    players = players or min(max(len(people), MIN_PLAYERS), MAX_PLAYERS)
    if len(people) > players:
        raise Misuse(words("cli.too_many_people", count=len(people), seats=players))
    bots = dict.fromkeys(range(len(people), players), bot)
    names = (*people, *(words("game.bot_name", seat=seat) for seat in bots))
    today = datetime.now().astimezone().date().isoformat()
    return Record(names, Match(players, rules), bots, date=today)


def _new_file() -> Path:
    folder = options.data_folder() / "games"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        why = told(system_error(error))
        raise Failure(current_words()("cli.no_games_folder", folder=folder, why=why)) from None
    stamp = datetime.now().astimezone().strftime("%Y-%m-%d-%H%M%S")
    names = (folder / f"{stamp}{f'-{n}' if n else ''}.nlk" for n in count())
    return next(path for path in names if not path.exists())


def _latest_file() -> Path:
    folder = options.data_folder() / "games"
    games = list(folder.glob("*.nlk"))
    if not games:
        raise Failure(current_words()("cli.nothing_to_resume", folder=folder))
    return max(games, key=lambda path: path.stat().st_mtime_ns)
