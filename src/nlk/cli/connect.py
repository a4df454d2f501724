"""``nlk connect``."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import click

from nlk import engine
from nlk.bots import Bot, Limits
from nlk.bots.outside import TIMEOUT, OutsideBot, can_run
from nlk.bots.spec import make_bot, names_a_bot, uses_engine
from nlk.cli import options
from nlk.cli.output import echo
from nlk.remote_seat import RemoteSeat


@click.command("connect", context_settings={"show_default": True})
@click.argument("link")
@click.argument("program", nargs=-1, metavar="[BOT | -- COMMAND...]")
@click.option("--bot", type=options.BotName(), metavar="BOT", help="Another way to give BOT.")
@click.option("--ms", type=options.Number(0), help="Thinking time a move.")
@click.option(
    "--timeout",
    type=options.Number(0.01),
    default=TIMEOUT,
    help="Seconds after which a program counts as hung.",
)
def command(
    link: str, program: tuple[str, ...], bot: str | None, ms: float | None, timeout: float
) -> None:
    """Seat a bot, or a program that speaks the engine protocol, at a live table.

    The table's host gets LINK from "Invite a program". It reconnects by itself, until Ctrl-C.

    \b
      nlk connect "LINK" my_bot:MyBot
      nlk connect "LINK" best:nodes=500
      nlk connect "LINK" -- python examples/thrifty_bot.py
    """
    if bool(bot) == bool(program):
        raise click.UsageError("name one bot, or a program's command after --")
    with _player(bot, program, timeout) as player:
        seat = RemoteSeat(link, player, Limits(ms), echo)
        if uses_engine(player):
            engine.start(wait=True)  # Not while the table waits for its first move.
        reason = seat.run()
    raise click.ClickException(f"the seat is gone: {reason}")


@contextmanager
def _player(bot: str | None, program: tuple[str, ...], timeout: float) -> Iterator[Bot]:
    if bot:
        yield make_bot(bot)
    elif can_run(program[0]):
        with closing(OutsideBot(program, timeout)) as outside:
            yield outside
    elif len(program) == 1 and names_a_bot(program[0]):
        yield make_bot(program[0])
    else:
        raise click.ClickException(f"{program[0]!r} is not a program that can be run, nor a bot")
