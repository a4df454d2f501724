"""``nlk selfplay``."""

import shlex
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from nlk.analysis.arguments import MOST_NODES
from nlk.arena.workers import Workers
from nlk.bots.spec import blaming, parse_bot
from nlk.cli import options
from nlk.cli.output import echo
from nlk.rules import HouseRules
from nlk.rules.errors import count
from nlk.terminal.screen import progress_bar


@click.command("selfplay", context_settings={"show_default": True})
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
@click.option("--deals", type=click.IntRange(1), default=100)
@click.option("--players", type=options.PLAYERS, default=4, help="Seats at the table.")
@options.bot
@click.option(
    "--search",
    type=click.IntRange(100, MOST_NODES),
    metavar="NODES",
    help="Add to each row the values and visits of a search with this many nodes.",
)
@options.house_rules
@click.option("--seed", type=int, default=0, help="Decides the decks.")
@options.workers
@options.scheduler
def command(
    file: Path, workers: int | None, scheduler: str | None, rules: HouseRules, **given: Any
) -> None:
    """Let a bot play itself, and write every move to FILE as Parquet."""
    from nlk.adapters.parquet import SelfPlay, write_deals

    bot, deals = parse_bot(given["bot"]), given["deals"]
    plan = SelfPlay(bot, given["players"], rules, given["seed"], given["search"])
    with Workers(workers, scheduler) as pool, progress_bar() as bar:
        tables = pool.results(SelfPlay.deal, ((plan, number) for number in range(deals)))
        with options.naming(file), blaming(bot.spec):
            write_deals(file, plan, bar.track(tables, deals), _command_line(given | asdict(rules)))
    echo(f"Wrote {count(deals, 'deal')} to {file}")


def _command_line(given: dict[str, Any]) -> str:
    """The command that makes the same file again."""
    words = ["nlk", "selfplay", "FILE"]
    for name, value in sorted(given.items()):
        if value is not None:
            words += [f"--{name.replace('_', '-')}", str(value)]
    return shlex.join(words)
