"""What ``nlk serve`` tells the host about letting friends in."""

import io
import platform
from contextlib import suppress

import click
import segno

from nlk.cli.output import echo
from nlk.server.http.site import Site


def say(news: str) -> None:
    """The server and its tunnel go on even if nobody is left to read this."""
    with suppress(OSError):
        echo(news)


def show_address(url: str) -> None:
    picture = io.StringIO()
    segno.make_qr(url).terminal(picture, compact=True, border=2)
    with suppress(OSError):
        echo(f"Friends join at {url}")
        click.echo(picture.getvalue())


def explain_reach(site: Site, lan_urls: dict[str, str], is_everywhere: bool) -> None:
    """``lan_urls`` names the adapter of each address at home, the likeliest first."""
    if site.is_connecting:
        if site.lan_url:
            echo(f"Phones at home can also use {site.lan_url}")
            _list_other_addresses(lan_urls)
        echo("Asking Cloudflare for a public address. It may need a minute before it works.")
    elif for_friends := site.public_url or site.lan_url:
        show_address(for_friends)
        if not site.public_url:
            _list_other_addresses(lan_urls)
            echo("That is for your home network. For friends elsewhere, add --share.")
        if site.app and not for_friends.startswith("https:"):
            echo("Friends can play there, but browsers install the app only over https.")
    elif site.is_exposed:
        echo("Links lead to the address at which you open it, unless you give --public-url.")
    elif is_everywhere:
        echo("This computer seems to be on no network, so friends cannot reach it yet.")
    else:
        echo("Only this computer can reach it. To let friends in, start it with --lan")
        echo("for your home network, or with --share for friends anywhere.")


def _list_other_addresses(lan_urls: dict[str, str]) -> None:
    if others := list(lan_urls.items())[1:]:
        echo("If phones cannot open that, this computer is also at:")
        for url, adapter in others:
            echo(f"  {url} ({adapter})")
    if "WSL2" in platform.release():
        echo("Phones reach WSL only if its networking is mirrored. Else use --share.")
