"""``nlk engine``."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import IO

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
    with _only_replies() as replies, redirect_stdout(sys.stderr):
        Engine(bot, seed).serve(sys.stdin.buffer, replies)


@contextmanager
def _only_replies() -> Iterator[IO[bytes]]:
    """The standard output, while all else that is written there goes to standard error.

    That covers a bot's compiled libraries and child processes too. It is never undone, as they may
    print what they have buffered only when the process ends.
    """
    try:
        output, errors = sys.stdout.fileno(), sys.stderr.fileno()
    except (io.UnsupportedOperation, AttributeError):
        output = errors = None
    if output is None or errors is None:
        yield sys.stdout.buffer
        return
    with os.fdopen(os.dup(output), "wb") as replies:
        os.dup2(errors, output)
        yield replies
