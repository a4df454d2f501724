"""``nlk play``."""

from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from nlk.cli import options
from nlk.record import Record, read_record
from nlk.rules import HouseRules, Match
from nlk.rules.cards import MAX_PLAYERS, MIN_PLAYERS
from nlk.rules.house_rules import CHOICES
from nlk.terminal.game import Game
from nlk.terminal.screen import make_console

_SETUP_OPTIONS = ("players", "name", "watch", "bot", "rules", *CHOICES)


@click.command("play")
@click.argument("file", required=False, type=click.Path(path_type=Path, dir_okay=False))
@click.option("--players", type=options.PLAYERS, help="Seats at the table.  [default: 4]")
@click.option("--name", multiple=True, help="A person at this keyboard. Repeat it for more.")
@click.option("--watch", is_flag=True, help="Seat only bots.")
@options.bot
@options.house_rules
@click.option("--seed", type=int, help="The same seed deals the same cards.")
@click.option("--deals", type=click.IntRange(1), metavar="N", help="Stop after this many deals.")
@click.option("--resume", is_flag=True, help="Go on with the latest game that had no FILE.")
@click.option("--hints", is_flag=True, help="Allow hints although several people play.")
@click.option("--warn", is_flag=True, help="Ask before a very bad move.")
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
    """Play NLK in the terminal. Bots fill the seats that people leave.

    The game is saved as you play: in FILE, or else in your data folder. If FILE exists, the game
    in it goes on.
    """
    path = file or (_latest_file() if resume else _new_file())
    with options.naming(path):
        if resume or path.exists():
            record = read_record(path)
            for option in _SETUP_OPTIONS:
                if ctx.get_parameter_source(option) is not ParameterSource.DEFAULT:
                    raise click.UsageError(f"--{option} is for a new game, and {path} holds one")
        else:
            record = _new_record(**setup)
        only_bots = len(record.bots) == len(record.names)
        alone = len(record.names) - len(record.bots) == 1
        if warn and not (hints or alone):
            raise click.UsageError("with several people, --warn needs --hints")
        game = Game(make_console(), record, path, seed, hints or alone, warn)
        game.run(deals or (1 if only_bots else None))
    click.echo(f"Saved in {click.format_filename(path)}")
    click.echo(f'To see where it was lost: nlk review "{click.format_filename(path)}"')
    again = f'"{click.format_filename(file)}"' if file else "--resume"
    click.echo(f"To go on: nlk play {again}" + ("" if seed is None else f" --seed {seed}"))


def _new_record(
    players: int | None, name: tuple[str, ...], watch: bool, bot: str, rules: HouseRules
) -> Record:
    if watch and name:
        raise click.UsageError("--watch seats only bots, so it does not go with --name")
    people = () if watch else tuple(person.strip() for person in name) or ("Player",)
    players = players or min(max(len(people), MIN_PLAYERS), MAX_PLAYERS)
    if len(people) > players:
        raise click.UsageError(f"{len(people)} people do not fit in {players} seats")
    bots = dict.fromkeys(range(len(people), players), bot)
    names = (*people, *(f"Bot {seat}" for seat in bots))
    today = datetime.now().astimezone().date().isoformat()
    return Record(names, Match(players, rules), bots, date=today)


def _new_file() -> Path:
    folder = options.data_folder() / "games"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        reason = f"cannot keep games in {folder}: {error.strerror}. Name a FILE to save in."
        raise click.ClickException(reason) from None
    stamp = datetime.now().astimezone().strftime("%Y-%m-%d-%H%M%S")
    names = (folder / f"{stamp}{f'-{n}' if n else ''}.nlk" for n in count())
    return next(path for path in names if not path.exists())


def _latest_file() -> Path:
    folder = options.data_folder() / "games"
    games = list(folder.glob("*.nlk"))
    if not games:
        raise click.ClickException(f"there is no game to resume in {folder}")
    return max(games, key=lambda path: path.stat().st_mtime_ns)
