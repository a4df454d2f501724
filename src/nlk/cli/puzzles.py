"""``nlk puzzles``."""

from contextlib import closing
from itertools import count
from pathlib import Path

import click

from nlk import engine
from nlk.arena.workers import Workers
from nlk.cli import options
from nlk.cli.output import echo
from nlk.record.files import write_atomically
from nlk.review.puzzles import Puzzle, collection_text, mine
from nlk.terminal.screen import progress_bar


@click.command("puzzles", context_settings={"show_default": True})
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
@click.option("--count", "wanted", type=click.IntRange(1, 100_000), default=400)
@click.option("--seed", type=int, default=1)
@options.workers
def command(file: Path, wanted: int, seed: int, workers: int | None) -> None:
    """Mine endings with one saving move from self-play, and write them to FILE as JSON."""
    if not file.resolve().parent.is_dir():
        raise click.ClickException(f"{file}: there is no such folder")
    engine.start(wait=True)  # Compile once here, not once in every worker.
    found: dict[str, Puzzle] = {}
    deals = ((seed, number) for number in count())
    with (
        Workers(workers) as pool,
        closing(pool.results(mine, deals)) as mined,
        progress_bar() as bar,
    ):
        task = bar.add_task("Mining", total=wanted)
        while len(found) < wanted:
            if puzzle := next(mined):
                found[puzzle["id"]] = puzzle
                bar.update(task, completed=len(found))
    text = collection_text(found.values(), f"nlk puzzles FILE --count {wanted} --seed {seed}")
    with options.naming(file):
        write_atomically(file, text.encode())
    echo(f"Wrote {wanted:,} puzzles to {file}")
