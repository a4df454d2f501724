"""The ``nlk`` command. Each subcommand is a module, imported only when it runs."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from nlk import __version__

# The summaries stand here so that `nlk --help` imports no command.
COMMANDS = {
    "serve": "Open a table in the browser, for you and your friends.",
    "play": "Play in the terminal, against bots or each other.",
    "rules": "Print the rules.",
    "replay": "Check a record and step through it.",
    "review": "Show where a deal was lost, and what was luck.",
    "engine": "Answer engine protocol requests on standard input.",
    "connect": "Seat a program at a live table.",
    "data": "Back up, move, export and prune the server's data.",
    "arena": "Measure bots against each other.",
    "bench": "Measure the engine's speed.",
    "train": "Learn a network by self-play.",
    "blend": "Average networks into one.",
    "puzzles": "Mine endgame puzzles from self-play.",
    "selfplay": "Export self-play deals to Parquet.",
    "completion": "Print a script for shell completion.",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"nlk.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        from nlk.rules import NlkError

        _use_utf8()
        try:
            return super().invoke(ctx)
        except NlkError as error:
            raise click.ClickException(str(error)) from None


def _use_utf8() -> None:
    """Suit signs must survive a pipe on Windows, and stray bytes must not end a game."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="nlk %(version)s")
def main() -> None:
    """NLK, the Hungarian card game in which the last player holding cards loses."""
