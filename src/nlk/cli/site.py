"""``nlk site``."""

from pathlib import Path

import click

from nlk.cli.output import echo
from nlk.client.files import client_files
from nlk.device.site.assemble import assemble, runtime_files
from nlk.device.site.folder import check_destination, write_build
from nlk.extras import require


@click.command("site")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Build the app, which plays and coaches offline, as static files for any file host.

    DIR must be new, empty or an earlier build. It takes npm, and the extra `site`.
    """
    check_destination(folder)
    require("site", "ziglang")
    echo("Building. The first time, fetching Pyodide and compiling take a minute.", err=True)
    build = assemble(client_files(), runtime_files())
    write_build(build, folder)
    size = sum(map(len, build.files.values()))
    echo(f"Build {build.id} is in {folder}: {len(build.files)} files, {size / 1e6:.1f} MB.")
    echo("Copy that folder to any https host, or give it to `nlk serve --site`.")
