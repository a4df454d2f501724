"""``nlk play``."""

from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from nlk.cli import options
from nlk.cli.output import echo
from nlk.cli.play_bots import custom_seats, label_of, needs_naming, seat_bots, with_bot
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
from nlk.rules.house_rules import CHOICES
from nlk.terminal.game import Game
from nlk.terminal.hang_up import saving_on_signals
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
    bot: str,
    resume: bool,
    hints: bool,
    warn: bool,
    **setup: Any,
) -> None:
    """Play a new game, or go on with a saved one."""
    words = current_words()
    path = file or (_latest_file() if resume else _new_file())
    again = _command_to_resume(file, seed)
    with options.naming(path):
        if resume or path.exists():
            given = [name for name in _SETUP_OPTIONS if _is_given(ctx, name)]
            record = _saved_record(path, given, bot, again)
            named_bot = bot if "bot" in given else None
        else:
            record, named_bot = _new_record(bot=bot, **setup), bot
        people = len(record.names) - len(record.bots)
        hints = hints or people == 1
        if warn and not hints:
            raise Misuse(words("cli.warn_needs_hints"))
        bots = seat_bots(record, named_bot, seed, again)
        match = SavedMatch(record, path, seed)
        game = Game(make_console(), words, match, bots, hints=hints, warn=warn)
        with saving_on_signals(match.save):
            game.run(deals or (None if people else 1))
    if named_bot and any(map(needs_naming, record.bots.values())):
        again += f' --bot "{named_bot}"'
    _say_goodbye(match, again)


def _is_given(ctx: click.Context, option: str) -> bool:
    return ctx.get_parameter_source(option) is not ParameterSource.DEFAULT


def _saved_record(path: Path, given: list[str], bot: str, again: str) -> Record:
    """Of the options for a new game, only ``--bot`` may be given, for a bot with no plain name."""
    record = read_record(path)
    seats = custom_seats(record)
    for name in given:
        if name != "bot" or not seats:
            raise Misuse(current_words()("cli.for_new_game", name=f"--{name}", file=path))
    return with_bot(record, bot, again) if "bot" in given else record


def _language_option() -> str:
    return f" --language {chosen_language()}" if chosen_language() else ""


def _command_to_resume(file: Path | None, seed: int | None) -> str:
    game = f'"{file}"' if file else "--resume"
    seed_option = "" if seed is None else f" --seed {seed}"
    return f"nlk play {game}{seed_option}{_language_option()}"


def _say_goodbye(match: SavedMatch, again: str) -> None:
    """Unwrapped, so that the commands can be copied."""
    words = current_words()
    echo(words("game.saved", file=match.path))
    if match.record.match.deals:
        echo(words("game.to_review", command=f'nlk review "{match.path}"{_language_option()}'))
    echo(words("game.to_resume", command=again))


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
    bots = dict.fromkeys(range(len(people), players), label_of(bot))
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
