"""``nlk replay``."""

import sys
from pathlib import Path

import click

from nlk.cli import options
from nlk.cli.translated import TranslatedCommand, current_words, option
from nlk.record import read_record, write_record
from nlk.terminal import replay, screen


@click.command("replay", cls=TranslatedCommand)
@click.argument("file", type=click.Path(path_type=Path))
@option("--check", "mode", flag_value="check", about="help.replay.check")
@option("--list", "mode", flag_value="list", about="help.replay.list")
@option("--step", "mode", flag_value="step", about="help.replay.step")
@option("--deal", type=click.IntRange(1), metavar="N", about="help.replay.deal")
@option("--save", type=click.Path(path_type=Path), about="help.replay.save")
def command(file: Path, mode: str | None, deal: int | None, save: Path | None) -> None:
    """Check a record, and show it or save a copy."""
    with options.naming(file):
        record = read_record(file)
    deals = len(record.match.deals)
    options.check_deal(file, record, deal or 0)
    if save:
        with options.naming(save):
            write_record(record, save)
    at_keyboard = sys.stdin.isatty() and sys.stdout.isatty()
    mode = mode or ("check" if save else "step" if at_keyboard else "list")
    indexes = [deal - 1] if deal else range(deals)
    replay.show(screen.make_console(), current_words(), record, indexes, mode)
