"""``nlk data``."""

import time
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import click

from nlk.cli import data_groups, options
from nlk.cli.output import echo
from nlk.rules.errors import count
from nlk.server.storage import Damaged, StorageError, checking, copying, exporting, pruning
from nlk.server.storage.opening import open_database

_DAYS = options.Number(0, 36_500)
_WAY_OUT = "`nlk data backup --rescue FILE` copies all that can be read."


@click.group("data")
def command() -> None:
    """Look after the server's tables and deals."""


@command.command()
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
@click.option("--rescue", is_flag=True, help="Copy what can be read of a damaged database.")
@options.storage
def backup(file: Path, rescue: bool, place: str | Path) -> None:
    """Copy everything into FILE, while the server runs.

    To restore it, put FILE into an empty data folder as tables.sqlite.
    """
    with closing(open_database(place, claim=False, create=False)) as source, options.naming(file):
        try:
            copied = copying.to_file(source, file, copying.rescue if rescue else copying.copy)
        except Damaged as damage:
            raise click.ClickException(f"{damage}. No backup was made. {_WAY_OUT}") from None
    _report("Rescued" if rescue else "Backed up", copied)


@command.command()
@options.storage
def check(place: str | Path) -> None:
    """Read every table and deal, while the server runs, and name what is damaged."""
    with closing(open_database(place, claim=False, create=False)) as database:
        damage = checking.find_damage(database)
    if damage:
        _warn(damage)
        raise click.ClickException(f"found {count(len(damage), 'fault')}. {_WAY_OUT}")
    click.echo("Nothing is damaged.")


@command.command()
@click.argument("url")
@click.option("--data", type=click.Path(path_type=Path), metavar="DIR", help="The folder to copy.")
def move(url: str, data: Path | None) -> None:
    """Copy a stopped server's folder into the empty PostgreSQL database at URL.

    The folder stays as it is.
    """
    with (
        closing(open_database(data or options.data_folder(), create=False)) as source,
        closing(open_database(url)) as target,
    ):
        _report("Moved", copying.copy(source, target))


@command.command()
@click.argument("folder", type=click.Path(path_type=Path, file_okay=False))
@click.option("--older-than", "days", type=_DAYS, default=0, metavar="DAYS", help="Only these.")
@options.storage
def export(folder: Path, days: float, place: str | Path) -> None:
    """Write each finished deal's record into FOLDER, while the server runs.

    Of a damaged database it writes every deal that can be read, and names the others.
    """
    with closing(open_database(place, claim=False, create=False)) as source, options.naming(folder):
        deals, damage = exporting.export(source, folder, _days_ago(days))
    click.echo(f"Exported {count(deals, 'deal')}.")
    if damage:
        _warn(damage)
        raise click.ClickException("the database is damaged; every deal that can be read is saved")


@command.command()
@click.option("--older-than", "days", type=_DAYS, required=True, metavar="DAYS", help="The age.")
@click.option("--export", "folder", type=click.Path(path_type=Path), help="Save them here first.")
@click.option("--groups", is_flag=True, help="Delete groups' tables too, with their seasons.")
@options.storage
def prune(days: float, folder: Path | None, groups: bool, place: str | Path) -> None:
    """Delete old deals, and tables that nobody has opened for as long, and free their space.

    A group's table is kept with its results: one that has a name, or at which several people have
    played on more than one evening. On SQLite, stop the server first.
    """
    until = _days_ago(days)
    with closing(open_database(place, create=False)) as database:
        database.migrate()
        if folder:
            with options.naming(folder):
                damage = exporting.export(database, folder, until).damage
            if damage:
                _warn(damage)
                raise click.ClickException("nothing was deleted, as not every deal could be saved")
        deals, tables, kept = pruning.prune(database, until, groups)
        click.echo(f"Deleted {count(deals, 'deal')} and {count(tables, 'table')}.")
        if kept:
            click.echo(f"Kept the table and results of {count(kept, 'group')}; see --groups.")
        try:
            database.compact()
        except StorageError as error:
            raise click.ClickException(f"their space could not be given back: {error}") from None


for _group_command in (data_groups.tables, data_groups.recover, data_groups.results):
    command.add_command(_group_command)


def _days_ago(days: float) -> int:
    return int(time.time() - days * 86400)


def _report(verb: str, copied: copying.Copied) -> None:
    click.echo(f"{verb} {count(copied.tables, 'table')} and {count(copied.deals, 'deal')}.")
    _warn(copied.damage)


def _warn(damage: Iterable[object]) -> None:
    for fault in damage:
        echo(f"Warning: {fault}", err=True)
