"""``nlk blend``."""

from pathlib import Path

import click

from nlk.cli import options
from nlk.cli.output import echo


@click.command("blend")
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
@click.argument("networks", nargs=-1, required=True, type=click.Path(path_type=Path))
def command(file: Path, networks: tuple[Path, ...]) -> None:
    """Write the mean of some NETWORKS to FILE. It often beats each of them against other bots.

    They must descend from one network, through nlk train --start.
    """
    from nlk.training.blend import blend

    if file.exists():
        raise click.ClickException(f"{file} exists already; the first name is the one to write")
    if not file.parent.is_dir():
        raise click.ClickException(f"there is no folder {file.parent} to write {file.name} in")
    with options.naming(file):
        blend(networks, file)
    echo(f"Wrote {file}")
