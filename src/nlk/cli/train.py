"""``nlk train``."""

from pathlib import Path
from typing import Any

import click

from nlk.arena.workers import Workers
from nlk.cli import options
from nlk.cli.output import echo
from nlk.extras import require


@click.command("train", context_settings={"show_default": True})
@click.argument("folder", type=click.Path(path_type=Path, file_okay=False))
@click.option(
    "--minutes",
    type=options.Number(0.01),
    default=60.0,
    help="Time for learning. The trials come on top.",
)
@click.option(
    "--deals",
    type=click.IntRange(1),
    help="Stop after the round that reaches this many deals, not by the clock. "
    "The seed then decides the network.",
)
@click.option("--seed", type=click.IntRange(0), default=1)
@click.option("--start", type=click.Path(), help="Begin from this network, not from nothing.")
@click.option(
    "--league",
    type=click.Path(),
    help="A TOML file of opponents to train against, and to hold the trials among.",
)
@click.option(
    "--depth",
    type=click.IntRange(2, 4),
    help="Rounds of messages between the seats. By default the --start network's, or else 2.",
)
@click.option(
    "--trials",
    type=click.IntRange(1),
    default=5,
    help="Trials against the best network so far, which the new one replaces if it wins.",
)
@click.option(
    "--trial-decks", type=click.IntRange(1), default=600, help="The most decks in one trial."
)
@click.option(
    "--without",
    type=click.Choice(["neighbours", "facts", "from-top", "claims"]),
    help="Leave out some inputs, to see what they are worth.",
)
@click.option("--exploit", is_flag=True, help="Learn only to beat the --start network.")
@options.workers
@options.scheduler
def command(folder: Path, workers: int | None, scheduler: str | None, **plan: Any) -> None:
    """Learn a value network by self-play, in FOLDER. After a stop, the same command goes on.

    FOLDER/best.npz changes only when a trial at 4, 6 and 9 seats finds a network stronger.
    FOLDER/curve.png shows the progress.
    """
    if plan["exploit"] and not plan["start"]:
        raise click.UsageError("--exploit needs --start, the network to beat")
    if plan["exploit"] and plan["league"]:
        raise click.UsageError("--exploit meets only the --start network, so it takes no --league")
    require("train", "jax", "optax", "matplotlib")
    from nlk.training.lock import sole_use_of
    from nlk.training.plan import Plan
    from nlk.training.run import Training

    try:
        with sole_use_of(folder), Workers(workers, scheduler) as pool:
            training = Training(folder, Plan(**plan), echo)
            training.run(pool)
    except KeyboardInterrupt:
        echo("\nRun the same command to go on from the last checkpoint.")
        raise
    except OSError as error:
        raise click.ClickException(f"cannot train in {folder}: {error.strerror or error}") from None
