"""``nlk replay``."""

import sys
from pathlib import Path

import click

from nlk.cli import options
from nlk.record import read_record, write_record
from nlk.terminal import replay, screen


@click.command("replay")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--check", "mode", flag_value="check", help="Only check it and print the results.")
@click.option("--list", "mode", flag_value="list", help="Print all moves (the default in a pipe).")
@click.option("--step", "mode", flag_value="step", help="Wait after each move (the default).")
@click.option("--deal", type=click.IntRange(1), metavar="N", help="Show only this deal of a match.")
@click.option(
    "--save",
    type=click.Path(path_type=Path),
    help="Write a clean copy: JSON if the name ends in .json, else text.",
)
def command(file: Path, mode: str | None, deal: int | None, save: Path | None) -> None:
    """Check the record in FILE, text or JSON, and step through it."""
    with options.naming(file):
        record = read_record(file)
    deals = len(record.match.deals)
    options.check_deal(file, record, deal or 0)
    if save:
        with options.naming(save):
            write_record(record, save)
    at_keyboard = sys.stdin.isatty() and sys.stdout.isatty()
    mode = mode or ("check" if save else "step" if at_keyboard else "list")
    replay.show(screen.make_console(), record, [deal - 1] if deal else range(deals), mode)
