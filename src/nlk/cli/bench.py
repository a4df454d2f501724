"""``nlk bench``."""

import click

from nlk import engine
from nlk.processes import all_cores


@click.command("bench")
@click.option("--threads", type=click.IntRange(1, 1024), help="[default: all cores]")
def command(threads: int | None) -> None:
    """Time the kernel, the solver and the search on a fixed workload.

    The fingerprint is the count of moves, solver nodes and search nodes. A change that is only
    about speed leaves it alone. Its last part can differ between kinds of processor.
    """
    counts = []
    for timing in engine.bench(threads or all_cores()):
        click.echo(f"{timing.name:<26}{timing.count / timing.seconds:>14,.0f} {timing.unit}/s")
        counts.append(timing.count)
    click.echo(f"Fingerprint: {counts[0]}-{counts[-2]}-{counts[-1]}")
