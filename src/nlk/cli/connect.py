"""``nlk connect``."""

import shutil
from contextlib import closing

import click

from nlk.bots import Limits
from nlk.bots.outside import TIMEOUT, OutsideBot
from nlk.cli import options
from nlk.remote_seat import RemoteSeat


@click.command("connect", context_settings={"show_default": True})
@click.argument("link")
@click.argument("program", nargs=-1, required=True, metavar="-- COMMAND...")
@click.option("--ms", type=options.Number(0), help="Thinking time a move.")
@click.option("--timeout", type=options.Number(0.01), default=TIMEOUT, help="Seconds until a hang.")
def command(link: str, program: tuple[str, ...], ms: float | None, timeout: float) -> None:
    """Seat a program that speaks the engine protocol at a live table.

    The table's host gets LINK from "Invite a program". It reconnects by itself, until Ctrl-C.

    \b
      nlk connect "LINK" -- python examples/thrifty_bot.py
    """
    if not shutil.which(program[0]):
        raise click.ClickException(f"{program[0]!r} is not a program that can be run")
    with closing(OutsideBot(program, timeout)) as bot:
        reason = RemoteSeat(link, bot, Limits(ms), click.echo).run()
    raise click.ClickException(f"the seat is gone: {reason}")
