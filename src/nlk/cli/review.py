"""``nlk review``."""

import json
from pathlib import Path

import click

from nlk.cli import options
from nlk.cli.translated import Failure, TranslatedCommand, chosen_language, current_words, option
from nlk.display import replay_of
from nlk.record import read_record
from nlk.review import review
from nlk.review.every_reason import with_every_reason
from nlk.review.page import as_page
from nlk.terminal.coach import wait_for_engine
from nlk.terminal.review import show_review
from nlk.terminal.screen import make_console, progress_bar, say


@click.command("review", cls=TranslatedCommand)
@click.argument("file", type=click.Path(path_type=Path))
@option("--deal", type=click.IntRange(1), metavar="N", about="help.review.deal")
@option("--seat", type=click.IntRange(0), metavar="N", about="help.review.seat")
@option("--all", "every", is_flag=True, about="help.review.all")
@option(
    "--format",
    "style",
    type=click.Choice(["text", "json", "html"]),
    default="text",
    about="help.review.format",
    usually="text",
)
def command(file: Path, deal: int | None, seat: int | None, every: bool, style: str) -> None:
    """Review one deal of a record."""
    words = current_words()
    with options.naming(file):
        record = read_record(file)
    deals, players = record.match.deals, record.match.players
    options.check_deal(file, record, deal or 1)
    if seat is not None and seat >= players:
        raise Failure(words("cli.no_such_seat", file=file, last=players - 1, seat=seat))
    finished = [number for number, one in enumerate(deals, 1) if one.result]
    index = (deal or max(finished, default=len(deals))) - 1
    wait_for_engine(words)
    with progress_bar() as bar:
        task = bar.add_task(words("review.progress", number=index + 1), total=1)
        found = review(deals[index], progress=lambda done: bar.update(task, completed=done))
    if style == "json":
        click.echo(json.dumps({"deal": index + 1, "names": record.names, **found}))
        return
    replay, found = replay_of(record, index), with_every_reason(deals[index], found)
    if style == "html":
        click.echo(as_page(replay, deals[index], found, seat, chosen_language()), nl=False)
    else:
        console = make_console()
        if len(deals) > 1:
            say(console, words("review.heading", number=index + 1), "bold")
        show_review(console, replay, found, words, seat, every)
