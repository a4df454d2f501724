"""``nlk serve``."""

import logging
import os
import sys
import threading
import webbrowser
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import click
import segno

from nlk import engine
from nlk.addresses import is_loopback, lan_address
from nlk.cli import options
from nlk.device.site.folder import open_build
from nlk.server.app import make_app
from nlk.server.http.site import Site, parse_public_url
from nlk.server.limits import MAX_TABLES
from nlk.server.listening import LOCAL_PROXIES, listen, make_server
from nlk.server.services import Services
from nlk.server.storage.opening import open_database
from nlk.server.storage.sql import SqlStorage
from nlk.table.schedule import GRACE

_EVERYWHERE = ("0.0.0.0", "::")


@click.command("serve", context_settings={"show_default": True})
@click.option("--lan", is_flag=True, help="Let in friends on your home network.")
@click.option("--public-url", metavar="URL", help="The address of a tunnel or proxy in front.")
@click.option("--host", help="The address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(0, 65535), default=8655, help="0 picks a free one.")
@options.storage
@click.option(
    "--site",
    "build",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="A build from `nlk site`, so that the app can be installed from here.",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option(
    "--grace", type=options.Number(0.1), default=GRACE, help="Seconds until a bot covers."
)
@click.option("--max-tables", type=click.IntRange(1), default=MAX_TABLES, help="In play at once.")
@click.option("--proxy", default=LOCAL_PROXIES, help="Addresses whose X-Forwarded-For is believed.")
@click.option("--drain", type=options.Number(0), default=0, help="Seconds unready before stopping.")
def command(lan: bool, public_url: str | None, host: str | None, **given: Any) -> None:
    """Serve the table for browsers. Games are saved move by move, and survive a restart."""
    public_url = parse_public_url(public_url) if public_url else None
    host = host or (_EVERYWHERE[0] if lan else "127.0.0.1")
    if lan and is_loopback(host):
        raise click.UsageError(f"--lan lets others in and --host {host} keeps them out")
    app = open_build(given["build"]) if given["build"] else None
    with listen(host, given["port"]) as listener:
        database = open_database(given["place"])
        services = Services(SqlStorage(database), given["grace"], given["max_tables"])

        port, everywhere = listener.getsockname()[1], host in _EVERYWHERE
        at_home = lan_address() if everywhere else None if is_loopback(host) else host
        site = Site(public_url, at_home and _url(at_home, port), app)
        here = _url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port) + site.prefix
        _greet(here, site, everywhere, database.name)
        logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
        engine.start()
        if not given["no_browser"] and _has_screen():
            threading.Thread(target=webbrowser.open, args=(here,), daemon=True).start()
        drain = partial(services.process.drain, given["drain"])
        with suppress(KeyboardInterrupt):
            make_server(make_app(services, site), given["proxy"], drain).run([listener])


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _greet(here: str, site: Site, everywhere: bool, kept_in: str) -> None:
    click.echo(f"NLK is at {here}")
    if for_friends := site.public_url or site.lan_url:
        click.echo(f"Friends join at {for_friends}")
        segno.make_qr(for_friends).terminal(compact=True, border=2)
    elif everywhere:
        click.echo("This computer seems to be on no network, so friends cannot reach it yet.")
    else:
        click.echo("Only this computer can reach it. To let friends in, start it with --lan")
        click.echo("for your home network, or with --public-url behind a tunnel or proxy.")
    if site.app and for_friends and not for_friends.startswith("https:"):
        click.echo("Friends can play there, but browsers install the app only over https.")
    if not engine.is_compiled():
        click.echo("The bots play simply for a minute, while their engine compiles once.")
    click.echo(f"Tables are kept in {kept_in}. Ctrl-C stops the server.")


def _has_screen() -> bool:
    """Without one, Python would start a text browser in this very terminal."""
    return sys.platform in ("darwin", "win32") or bool(
        os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    )
