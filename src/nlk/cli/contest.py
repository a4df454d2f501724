"""What ``nlk arena`` and ``nlk tournament`` share: their options, and how a run goes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click
from rich.progress import MofNCompleteColumn

from nlk.arena.cluster import SchedulerLost
from nlk.arena.contest import Contest
from nlk.arena.entrants import parse_entrant
from nlk.arena.formats import FORMATS, AnyReport, counted
from nlk.arena.journal import Journal
from nlk.arena.journal_header import default_name
from nlk.arena.records import RecordFolder
from nlk.arena.run import play_decks, workers_for
from nlk.arena.standings import NoScore, Totals
from nlk.bots import Limits
from nlk.bots.outside import TIMEOUT
from nlk.cli import options
from nlk.cli.output import echo
from nlk.rules import NlkError
from nlk.terminal.screen import progress_bar

C = TypeVar("C", bound=Contest)
R = TypeVar("R", bound=AnyReport)

_INTERRUPTED = 130
_OPTIONS: list[Callable[[Any], Any]] = [
    click.argument("bots", nargs=-1, required=True),
    click.option("--players", type=options.PLAYERS, default=4, help="Seats at the table."),
    click.option("--ms", type=options.Number(0), help="Thinking time a move."),
    click.option(
        "--nodes", type=click.IntRange(0), help="Search nodes a move. Results then repeat exactly."
    ),
    options.house_rules,
    click.option("--seed", type=int, default=0, help="Decides the decks."),
    options.workers,
    options.scheduler,
    click.option(
        "--timeout",
        type=options.Number(0.01),
        default=TIMEOUT,
        help="Seconds after which a bot counts as hung.",
    ),
    click.option(
        "--journal", type=click.Path(path_type=Path), help="Keep, or go on from, this file."
    ),
    click.option("--format", "style", type=click.Choice(list(FORMATS)), default="table"),
]


def shared_options(command: Callable[..., None]) -> Callable[..., None]:
    for add in reversed(_OPTIONS):
        command = add(command)
    return command


def set_up(kind: type[C], given: dict[str, Any]) -> C:
    limits = Limits(given["ms"], given["nodes"])
    entrants = tuple(parse_entrant(bot, limits) for bot in given["bots"])
    return kind(entrants, given["players"], given["rules"], given["seed"], given["timeout"])


@contextmanager
def journal_of(contest: Contest, path: Path | None) -> Iterator[Journal]:
    """The journal at ``path``, or else one in the data folder that lasts until the run is done."""
    journal = Journal(path or options.data_folder() / "arena" / default_name(contest), contest)
    if journal.decks:
        echo(f"Going on after {counted(len(journal.decks), 'deck')}, from {journal.path}", err=True)
    is_done = False
    try:
        yield journal
        is_done = True
    except NoScore:
        is_done = True  # Or the failed decks would count against the mended bot.
        raise
    finally:
        if not path and (is_done or journal.is_empty):
            journal.path.unlink(missing_ok=True)


def play(
    totals: Totals[R],
    decks: int,
    given: dict[str, Any],
    journal: Journal,
    records: RecordFolder | None = None,
) -> R:
    """Play, and print the report. A run that is stopped prints what it has, and fails."""
    write = FORMATS[given["style"]]
    try:
        with workers_for(totals.contest, given["workers"], given["scheduler"]) as workers:
            _show_progress(totals, decks, play_decks(totals, decks, workers, journal, records))
    except (KeyboardInterrupt, SchedulerLost) as stop:
        if totals.can_report:
            click.echo(write(totals.report()))
        if isinstance(stop, SchedulerLost):
            advice = "What was played is kept: run the same command to go on."
            raise NlkError(f"{stop}. {advice}") from None
        click.echo("Stopped. Run the same command to go on.", err=True)
        raise SystemExit(_INTERRUPTED) from None
    report = totals.report()
    click.echo(write(report))
    return report


def _show_progress(totals: Totals[AnyReport], decks: int, playing: Iterator[None]) -> None:
    with progress_bar(MofNCompleteColumn()) as bar:
        task = bar.add_task("Starting", total=decks)
        for _ in playing:
            if not totals.can_report:
                continue
            state = totals.state
            bar.update(task, completed=totals.decks, description=state)
            if bar.disable and totals.decks % max(decks // 10, 50) == 0:
                click.echo(f"{state} after {totals.decks:,} of {decks:,} decks", err=True)
