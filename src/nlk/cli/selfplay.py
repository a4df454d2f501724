"""``nlk selfplay``."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from nlk.arena.workers import Workers
from nlk.cli import options
from nlk.rules import HouseRules
from nlk.rules.errors import count
from nlk.terminal.screen import progress_bar


@click.command("selfplay", context_settings={"show_default": True})
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
@click.option("--deals", type=click.IntRange(1), default=100)
@click.option("--players", type=options.PLAYERS, default=4, help="Seats at the table.")
@options.bot
@options.house_rules
@click.option("--seed", type=int, default=0, help="Decides the decks.")
@options.workers
@options.scheduler
def command(
    file: Path, workers: int | None, scheduler: str | None, rules: HouseRules, **plan: Any
) -> None:
    """Let a bot play itself, and write every move to FILE as Parquet."""
    from nlk.adapters.parquet import self_play, write_deals

    setting = plan["bot"], plan["players"], rules, plan["seed"]
    given = sorted((plan | asdict(rules)).items())
    flags = " ".join(f"--{name.replace('_', '-')} {value}" for name, value in given)
    with Workers(workers, scheduler) as pool, progress_bar() as bar, options.naming(file):
        deals = pool.results(self_play, ((*setting, number) for number in range(plan["deals"])))
        write_deals(file, bar.track(deals, plan["deals"]), f"nlk selfplay FILE {flags}")
    click.echo(f"Wrote {count(plan['deals'], 'deal')} to {click.format_filename(file)}")
