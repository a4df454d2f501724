"""What commands print. A file's name, or any other text from outside, cannot steer the terminal."""

import logging

import click

from nlk.rules.errors import printable


def echo(text: str, err: bool = False) -> None:
    """``click.echo`` for a line that may hold a name or other text from outside."""
    click.echo(printable(text), err=err)


def guard_the_log() -> None:
    """From now on, do the same for every line in the log."""
    logging.setLogRecordFactory(_PrintableRecord)


class _PrintableRecord(logging.LogRecord):
    def getMessage(self) -> str:
        return printable(super().getMessage())
