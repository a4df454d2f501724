"""``nlk data``."""

from contextlib import closing
from pathlib import Path

import click

from nlk.cli import data_groups, options
from nlk.rules.errors import count
from nlk.server.storage import upkeep
from nlk.server.storage.opening import open_database

_DAYS = options.Number(0, 36_500)


@click.group("data")
def command() -> None:
    """Look after the server's tables and deals."""


@command.command()
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
@options.storage
def backup(file: Path, place: str | Path) -> None:
    """Copy everything into FILE, while the server runs.

    To restore it, put FILE into an empty data folder as tables.sqlite.
    """
    with closing(open_database(place, claim=False, create=False)) as source, options.naming(file):
        _report("Backed up", upkeep.back_up(source, file))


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
        _report("Moved", upkeep.copy(source, target))


@command.command()
@click.argument("folder", type=click.Path(path_type=Path, file_okay=False))
@click.option("--older-than", "days", type=_DAYS, default=0, metavar="DAYS", help="Only these.")
@options.storage
def export(folder: Path, days: float, place: str | Path) -> None:
    """Write each finished deal's record into FOLDER, while the server runs."""
    with closing(open_database(place, claim=False, create=False)) as source, options.naming(folder):
        click.echo(
            f"Exported {count(upkeep.export(source, folder, upkeep.days_ago(days)), 'deal')}."
        )


@command.command()
@click.option("--older-than", "days", type=_DAYS, required=True, metavar="DAYS", help="The age.")
@click.option("--export", "folder", type=click.Path(path_type=Path), help="Save them here first.")
@click.option("--groups", is_flag=True, help="Delete groups' tables too, with their seasons.")
@options.storage
def prune(days: float, folder: Path | None, groups: bool, place: str | Path) -> None:
    """Delete old deals, and tables that nobody has opened for as long.

    A group's table is kept with its results: one that has a name, or at which several people have
    played on more than one evening. On SQLite, stop the server first.
    """
    until = upkeep.days_ago(days)
    with closing(open_database(place, create=False)) as database:
        database.migrate()
        if folder:
            with options.naming(folder):
                upkeep.export(database, folder, until)
        deals, tables, kept = upkeep.prune(database, until, groups)
    click.echo(f"Deleted {count(deals, 'deal')} and {count(tables, 'table')}.")
    if kept:
        click.echo(f"Kept the table and results of {count(kept, 'group')}; see --groups.")


for _group_command in (data_groups.tables, data_groups.recover, data_groups.results):
    command.add_command(_group_command)


def _report(verb: str, rows: dict[str, int]) -> None:
    click.echo(f"{verb} {count(rows['tables'], 'table')} and {count(rows['deals'], 'deal')}.")
