"""``nlk arena``."""

from typing import Any

import click

from nlk.arena.duel import Duel
from nlk.arena.run import MOST_DECKS_OF_A_TEST, USUAL_DECKS
from nlk.arena.standings import Standings
from nlk.cli import contest, options


@click.command("arena", context_settings={"show_default": True})
@click.option(
    "--decks",
    type=click.IntRange(1, 10**9),
    help=f"[default: {USUAL_DECKS}, or {MOST_DECKS_OF_A_TEST:,} with --test]",
)
@click.option("--test", is_flag=True, help="Stop once it is clear whether the first is stronger.")
@click.option(
    "--gain",
    type=options.Number(0.001, 1),
    default=0.1,
    help="How far below 1 a loss share must be for --test to call it stronger.",
)
@contest.shared_options
def command(decks: int | None, test: bool, gain: float, **given: Any) -> None:
    """Seat the first of BOTS among the others, and play each deck from every seat.

    A bot is a name, with options as in best:nodes=500,network=FILE; your own, as module:Class; or
    the quoted command of a program that speaks the engine protocol. A loss share of 1 is equal
    strength; 0 never loses. After Ctrl-C, the same command goes on where it stopped.

    \b
      nlk arena best greedy --players 6
      nlk arena "python examples/thrifty_bot.py" greedy --test
    """
    if not 2 <= len(given["bots"]) <= given["players"]:
        raise click.UsageError(f"name 2 to {given['players']} bots, as in: nlk arena best greedy")
    duel = contest.set_up(Duel, given)
    with contest.journal_of(duel, given["journal"]) as journal:
        usual = MOST_DECKS_OF_A_TEST if test else USUAL_DECKS
        contest.play(Standings(duel, gain if test else None), decks or usual, given, journal)
