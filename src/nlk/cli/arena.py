"""``nlk arena``."""

from pathlib import Path
from typing import Any

import click
from rich.progress import MofNCompleteColumn

from nlk import engine
from nlk.arena.duel import Duel
from nlk.arena.entrants import parse_entrant
from nlk.arena.formats import FORMATS
from nlk.arena.journal import Journal, default_name
from nlk.arena.run import play_decks
from nlk.arena.standings import Standings
from nlk.arena.workers import Workers
from nlk.bots import Limits
from nlk.bots.outside import TIMEOUT
from nlk.cli import options
from nlk.terminal.screen import progress_bar

_INTERRUPTED = 130


@click.command("arena", context_settings={"show_default": True})
@click.argument("bots", nargs=-1, required=True)
@click.option("--players", type=options.PLAYERS, default=4, help="Seats at the table.")
@click.option("--decks", type=click.IntRange(1), help="[default: 200, or 20,000 with --test]")
@click.option("--ms", type=options.Number(0), help="Thinking time a move.")
@click.option(
    "--nodes", type=click.IntRange(0), help="Search nodes a move. Results then repeat exactly."
)
@options.house_rules
@click.option("--seed", type=int, default=0, help="Decides the decks.")
@click.option("--test", is_flag=True, help="Stop once it is clear whether the first is stronger.")
@click.option(
    "--gain",
    type=options.Number(0.001, 1),
    default=0.1,
    help="How far below 1 a loss share must be for --test to call it stronger.",
)
@options.workers
@options.scheduler
@click.option(
    "--timeout",
    type=options.Number(0.01),
    default=TIMEOUT,
    help="Seconds after which a program counts as hung.",
)
@click.option("--journal", type=click.Path(path_type=Path), help="Keep, or go on from, this file.")
@click.option("--format", "style", type=click.Choice(list(FORMATS)), default="table")
def command(bots: tuple[str, ...], players: int, test: bool, style: str, **given: Any) -> None:
    """Seat the first of BOTS among the others, and play each deck from every seat.

    A bot is a name, with options as in best:nodes=500,network=FILE, or the quoted command of a
    program that speaks the engine protocol. A loss share of 1 is equal strength; 0 never loses.
    After Ctrl-C, the same command goes on where it stopped.

    \b
      nlk arena best greedy --players 6
      nlk arena "python examples/thrifty_bot.py" greedy --test
    """
    if not 2 <= len(bots) <= players:
        raise click.UsageError(f"name 2 to {players} bots, as in: nlk arena best greedy")
    entrants = tuple(parse_entrant(spec, Limits(given["ms"], given["nodes"])) for spec in bots)
    duel = Duel(entrants, players, given["rules"], given["seed"], given["timeout"])
    journal = Journal(
        given["journal"] or options.data_folder() / "arena" / default_name(duel), duel
    )
    if journal.decks:
        click.echo(f"Going on after {len(journal.decks):,} decks, from {journal.path}", err=True)
    standings = Standings(duel, given["gain"] if test else None)

    finished = False
    try:
        if any(entrant.needs_engine for entrant in entrants) and not given["scheduler"]:
            engine.start(wait=True)  # Compile once here, not once in every worker.
        with Workers(given["workers"], given["scheduler"]) as workers:
            _run(standings, given["decks"] or (20_000 if test else 200), workers, journal)
        finished = True
    except KeyboardInterrupt:
        click.echo("Stopped. Run the same command to go on.", err=True)
    if standings.decks:
        click.echo(FORMATS[style](standings.report()))
    if not finished:
        raise SystemExit(_INTERRUPTED)
    if not given["journal"]:
        journal.path.unlink(missing_ok=True)


def _run(standings: Standings, decks: int, workers: Workers, journal: Journal) -> None:
    with progress_bar(MofNCompleteColumn()) as bar:
        task = bar.add_task("Starting", total=decks)
        for _ in play_decks(standings, decks, workers, journal):
            share = f"Loss share {standings.shares[0].mean:.2f}"
            bar.update(task, completed=standings.decks, description=share)
            if bar.disable and standings.decks % max(decks // 10, 50) == 0:
                click.echo(f"{share} after {standings.decks:,} of {decks:,} decks", err=True)
