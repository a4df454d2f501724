"""``nlk analyse``."""

import json
import os
import sys
from pathlib import Path

import click

from nlk.analysis import analyse
from nlk.analysis.arguments import MOST_MS, MOST_NODES, checked_network
from nlk.analysis.moves import analysis_to_json
from nlk.analysis.sources import Subject, read_source, subject_in
from nlk.bots import Limits
from nlk.cli import options
from nlk.cli.translated import Failure, TranslatedCommand, current_words, option
from nlk.record import Record, position_to_json
from nlk.record.record import MAX_BYTES
from nlk.rules import Ending, IllegalMove, Refusal, View
from nlk.terminal.analysis import show_analysis
from nlk.terminal.coach import wait_for_engine
from nlk.terminal.screen import make_console


@click.command("analyse", cls=TranslatedCommand)
@click.argument("file", type=click.Path())
@option("--deal", type=click.IntRange(1), metavar="N", about="help.analyse.deal")
@option("--move", type=click.IntRange(1), metavar="N", about="help.analyse.move")
@option("--nodes", type=click.IntRange(0, MOST_NODES), metavar="N", about="help.analyse.nodes")
@option("--ms", type=click.IntRange(0, MOST_MS), metavar="N", about="help.analyse.ms")
@option("--network", type=click.Path(path_type=Path), metavar="FILE", about="help.analyse.network")
@option(
    "--format",
    "style",
    type=click.Choice(["text", "json"]),
    default="text",
    about="help.analyse.format",
    usually="text",
)
def command(
    file: str,
    deal: int | None,
    move: int | None,
    nodes: int | None,
    ms: int | None,
    network: Path | None,
    style: str,
) -> None:
    """Rank every legal move of one position."""
    words, subject = current_words(), _subject(file, deal, move)
    checked_network(network)  # Before the wait.
    wait_for_engine(words)
    found = analyse(subject.view, Limits(ms, nodes), network=network)
    if style == "text":
        show_analysis(make_console(), subject, found, words)
        return
    reply = {
        "deal": subject.deal,
        "move_number": len(subject.view.steps) + 1,
        "names": subject.names,
        "position": position_to_json(subject.view.position),
        "played": str(subject.played) if subject.played else None,
        "moves": [*map(analysis_to_json, found)],
    }
    click.echo(json.dumps(reply))


def _subject(file: str, deal: int | None, move: int | None) -> Subject:
    """The position that the arguments name."""
    words, is_json = current_words(), file.lstrip().startswith("{") and not os.path.exists(file)
    path = Path("JSON" if is_json else file)
    with options.naming(path):
        source = read_source(file if is_json else _bytes_of(file))
    if isinstance(source, View):
        if deal or move:
            raise Failure(words("analyse.needs_record", name="--deal" if deal else "--move"))
        if source.result:
            raise IllegalMove(Refusal.DEAL_OVER)
        return Subject(source)
    return _in_record(path, source, deal or len(source.match.deals) or 1, move)


def _in_record(path: Path, record: Record, deal: int, move: int | None) -> Subject:
    options.check_deal(path, record, deal)
    view = record.match.deals[deal - 1].view
    # A deal that is under way or was conceded also has a position in which nobody has moved yet.
    is_open = not view.result or view.result.ending == Ending.CONCEDED
    if not (last := len(view.steps) + is_open):
        raise IllegalMove(Refusal.DEAL_OVER)
    if move and move > last:
        raise Failure(current_words()("analyse.no_such_move", deal=deal, last=last, number=move))
    return subject_in(record, deal, move)


def _bytes_of(file: str) -> bytes:
    """One byte more than a record may have, so that a larger file is refused."""
    if file == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    with Path(file).open("rb") as stream:
        return stream.read(MAX_BYTES + 1)
