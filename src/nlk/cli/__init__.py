"""The ``nlk`` command. Each subcommand is a module, imported only when it runs."""

import io
import sys
from importlib import import_module

import click

from nlk import __version__
from nlk.cli.translated import Misuse, TranslatedCommand, TranslatedOption, current_words
from nlk.languages import Words

# Each one's summary is the text command.NAME, so that `nlk --help` imports none of them.
COMMANDS = (
    *("serve", "site", "play", "rules", "replay", "review", "analyse", "engine", "connect"),
    *("data", "arena", "tournament", "bench", "train", "blend", "puzzles", "selfplay"),
    "completion",
)


class _LazyGroup(TranslatedCommand, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"nlk.cli.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _use_utf8()
        return super().parse_args(ctx, args)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] in COMMANDS or ctx.resilient_parsing:
            return super().resolve_command(ctx, args)
        from difflib import get_close_matches  # Late, to keep --help quick.

        words = current_words(ctx)
        near = words.listing(get_close_matches(args[0], COMMANDS))
        guess = words("cli.did_you_mean", names=near) if near else ""
        raise Misuse(words.sentences(words("cli.no_command", name=repr(args[0])), guess), ctx)

    def help_lists(self, ctx: click.Context, words: Words) -> dict[str, list[tuple[str, str]]]:
        commands = [(name, words(f"command.{name}")) for name in COMMANDS]
        return super().help_lists(ctx, words) | {words("help.commands"): commands}


def _use_utf8() -> None:
    """Suit signs must survive a pipe on Windows, and stray bytes must not end a game."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


@click.group(
    "nlk",
    cls=_LazyGroup,
    invoke_without_command=True,
    no_args_is_help=True,
    subcommand_metavar="COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(
    __version__, message="nlk %(version)s", cls=TranslatedOption, about="help.version"
)
@click.pass_context
def main(ctx: click.Context) -> None:
    """Run a command."""
    if not ctx.invoked_subcommand:
        raise Misuse(current_words()("cli.missing_command"))
