"""``nlk engine``."""

import sys

import click

from nlk.cli import options
from nlk.protocol import Engine


@click.command("engine")
@options.bot
@click.option("--seed", type=int, help="Makes the bot's choices repeatable.")
def command(bot: str, seed: int | None) -> None:
    """Answer engine protocol requests: one JSON object a line in, one line out.

    \b
    {"op":"legal","position":{"players":4,"phase":1,"turn":0,"drawn":null,
     "must_draw":false,"stacks":[["7h"],["Ad"],["9c"],["Qd"]]}}
    """
    Engine(bot, seed).serve(sys.stdin.buffer, sys.stdout.buffer)
