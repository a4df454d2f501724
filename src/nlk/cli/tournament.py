"""``nlk tournament``."""

from pathlib import Path
from typing import Any

import click

from nlk.arena.plot import check_plot, save_plot
from nlk.arena.ranking import Ranking
from nlk.arena.records import RecordFolder
from nlk.arena.run import USUAL_DECKS
from nlk.arena.tournament import Tournament
from nlk.cli import contest


@click.command("tournament", context_settings={"show_default": True})
@click.option(
    "--decks",
    type=click.IntRange(1, 10**9),
    default=USUAL_DECKS,
    help="Each makes as many deals as there are bots.",
)
@click.option(
    "--records",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Keep each deal's record in this folder, named after its loser.",
)
@click.option(
    "--plot",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Also draw the result, as .png, .svg or .pdf.",
)
@contest.shared_options
def command(decks: int, records: Path | None, plot: Path | None, **given: Any) -> None:
    """Rate any number of BOTS. Each deck is played with every bot once in every seat.

    Bots are named as for nlk arena. Ratings are on the Elo scale: of two bots at a table, one that
    is 400 ahead loses a tenth as often. After Ctrl-C, the same command goes on where it stopped.

    \b
      nlk tournament greedy casual skilled best:nodes=200 --plot ratings.png
      nlk tournament mine:Bot greedy casual --records deals
    """
    if len(given["bots"]) < 2:
        raise click.UsageError("name at least 2 bots, as in: nlk tournament greedy casual skilled")
    tournament = contest.set_up(Tournament, given)
    with contest.journal_of(tournament, given["journal"]) as journal:
        folder = RecordFolder(records, tournament) if records else None
        if plot:
            check_plot(plot)  # Only now, as it may be meant for the records' new folder.
        report = contest.play(Ranking(tournament, folder), decks, given, journal, folder)
        if plot:
            save_plot(report, plot)
