"""``nlk site``."""

from pathlib import Path

import click

from nlk.device.site.assemble import assemble, runtime_files
from nlk.device.site.folder import check_destination, write_build
from nlk.device.site.sources import client_files


@click.command("site")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Build the app, which plays and coaches offline, as static files for any file host.

    DIR must be new, empty or an earlier build. The first run fetches Pyodide with npm.
    """
    check_destination(folder)
    build = assemble(client_files(), runtime_files())
    write_build(build, folder)
    click.echo(f"Build {build.id} is in {folder}.")
