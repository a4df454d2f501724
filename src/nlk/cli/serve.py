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

from nlk import engine
from nlk.addresses import http_url, is_loopback
from nlk.cli import greeting, options
from nlk.cli.output import echo
from nlk.device.site.folder import open_build
from nlk.server.app import make_app
from nlk.server.http.site import Site, parse_public_url
from nlk.server.lan.adapters import lan_candidates
from nlk.server.limits import MAX_TABLES
from nlk.server.listening import LOCAL_PROXIES, listen, make_server
from nlk.server.services import Services
from nlk.server.storage import Damaged
from nlk.server.storage.opening import open_database
from nlk.server.storage.sql import SqlStorage
from nlk.server.tunnel import cloudflared
from nlk.server.tunnel.supervisor import Tunnel
from nlk.table.schedule import GRACE

# The hosts that stand for all of this machine's addresses.
_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}


@click.command("serve", context_settings={"show_default": True})
@click.option("--lan", is_flag=True, help="Let in friends on your home network.")
@click.option("--share", is_flag=True, help="Let in friends anywhere, through cloudflared.")
@click.option("--public-url", metavar="URL", help="The address of a tunnel or proxy in front.")
@click.option(
    "--exposed",
    is_flag=True,
    help="Strangers reach the port with no proxy, as by ssh -R: trust no address, hide /metrics.",
)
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
@click.option(
    "--proxy", help=f"Addresses whose X-Forwarded-For is believed.  [default: {LOCAL_PROXIES}]"
)
@click.option("--drain", type=options.Number(0), default=0, help="Seconds unready before stopping.")
def command(lan: bool, share: bool, public_url: str | None, host: str | None, **given: Any) -> None:
    """Serve the table for browsers. Games are saved move by move, and survive a restart."""
    public_url = parse_public_url(public_url) if public_url else None
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    if lan and is_loopback(host):
        raise click.UsageError(f"--lan lets others in and --host {host} keeps them out")
    if share and (public_url or given["proxy"]):
        raise click.UsageError("--share is its own proxy: leave out --public-url and --proxy")
    program = cloudflared.find_program() if share else None
    app = open_build(given["build"]) if given["build"] else None
    site = Site(public_url, app=app, is_exposed=share or given["exposed"])
    proxies = given["proxy"]
    if proxies is None:
        proxies = "" if site.is_exposed else LOCAL_PROXIES

    with listen(host, given["port"]) as listener:
        try:
            database = open_database(given["place"])
            services = Services(SqlStorage(database), given["grace"], given["max_tables"])
        except Damaged as damage:
            raise click.ClickException(f"{damage}; see `nlk data check`") from None
        port = listener.getsockname()[1]
        here = http_url(_LOOPBACK_FOR.get(host, host), port)
        # In a container, the machine's own addresses are of no use to anyone outside.
        at_home = _addresses_at_home(host) if lan or not given["exposed"] else {}
        lan_urls = {http_url(address, port): adapter for address, adapter in at_home.items()}
        site.lan_url = next(iter(lan_urls), None)
        tunnel = None
        if program:
            command_line = cloudflared.command_line(program, here)
            tunnel = Tunnel(command_line, site, greeting.say, greeting.show_address)

        click.echo(f"NLK is at {here}{site.prefix}")
        greeting.explain_reach(site, lan_urls, is_everywhere=host in _LOOPBACK_FOR)
        if proxies == LOCAL_PROXIES and (public_url or "").startswith("http:"):
            click.echo("Behind ssh -R, or any tunnel that is not an HTTP proxy, add --exposed.")
        if not engine.is_compiled():
            click.echo("The bots play simply for a minute, while their engine compiles once.")
        echo(f"Tables are kept in {database.name}. Ctrl-C stops the server.")

        logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
        engine.start()
        if not given["no_browser"] and _has_screen():
            page = here + site.prefix
            threading.Thread(target=webbrowser.open, args=(page,), daemon=True).start()
        drain = partial(services.process.drain, given["drain"])
        with suppress(KeyboardInterrupt):
            make_server(make_app(services, site, tunnel), proxies, drain).run([listener])


def _addresses_at_home(host: str) -> dict[str, str]:
    """Where a phone may find a server that listens on ``host``, each with its adapter's name."""
    if host in _LOOPBACK_FOR:
        return {str(adapter.address): adapter.name for adapter in lan_candidates()}
    return {} if is_loopback(host) else {host: ""}


def _has_screen() -> bool:
    """Without one, Python would start a text browser in this very terminal."""
    return sys.platform in ("darwin", "win32") or bool(
        os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    )
