"""``nlk review``."""

import json
from pathlib import Path

import click

from nlk.cli import options
from nlk.display import replay_of
from nlk.languages import Words
from nlk.record import read_record
from nlk.review import review
from nlk.review.page import as_page
from nlk.terminal.coach import show_review
from nlk.terminal.screen import make_console, progress_bar


@click.command("review")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--deal", type=click.IntRange(1), metavar="N", help="[default: the last one played]")
@click.option("--seat", type=click.IntRange(0), metavar="N", help="List only this seat's choices.")
@click.option("--all", "every", is_flag=True, help="List every choice, not only the faulty ones.")
@click.option("--format", "style", type=click.Choice(["text", "json", "html"]), default="text")
@options.language
def command(
    file: Path, deal: int | None, seat: int | None, every: bool, style: str, language: str
) -> None:
    """Show where the deal in FILE was lost, and what was luck.

    \b
      nlk review game.nlk
      nlk review game.nlk --format html > review.html
    """
    with options.naming(file):
        record = read_record(file)
    deals, players = record.match.deals, record.match.players
    options.check_deal(file, record, deal or 1)
    if seat is not None and seat >= players:
        raise click.ClickException(f"{file} has seats 0 to {players - 1}, so no seat {seat}")
    finished = [number for number, one in enumerate(deals, 1) if one.result]
    index = (deal or max(finished, default=len(deals))) - 1
    with progress_bar() as bar:
        task = bar.add_task(f"Reviewing deal {index + 1}", total=1)
        found = review(deals[index], progress=lambda done: bar.update(task, completed=done))
    if style == "json":
        click.echo(json.dumps({"deal": index + 1, "names": record.names, **found}))
    elif style == "html":
        click.echo(as_page(replay_of(record, index), found), nl=False)
    else:
        show_review(make_console(), replay_of(record, index), found, Words(language), seat, every)
