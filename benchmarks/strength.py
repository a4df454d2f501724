"""The bot ``best`` among the first release's, and both among each member of the league.

``python -m benchmarks.strength [--network FILE] [--ms 3] [--deals 2000] [--among NAME ...]``

Each figure is one seat's loss share among copies of an opponent, with its 95% interval. Both
networks have the same time for a move in today's engine, and the same decks, which nothing else
uses. Run nothing beside it.
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean, stdev

from nlk import Limits
from nlk.arena.statistics import Sample, Z
from nlk.arena.workers import Workers
from nlk.engine.network.weights import load_weights
from nlk.training.gate import TABLE_SIZES
from nlk.training.league import Member, read_league
from nlk.training.match import Searcher, losses_among

LEAGUE = Path(__file__).parents[1] / "league"
RELEASE = "release"
DEALS_A_TASK = 50
# The league's members have two rows each, and there are many, so they get this share of the deals.
MEMBERS_SHARE = 0.25


def loss_shares(
    seated: Searcher, opponent: Searcher | Member, players: int, deals: int, workers: Workers
) -> list[float]:
    decks = [f"strength {players} {number}" for number in range(deals)]
    parts = (decks[first : first + DEALS_A_TASK] for first in range(0, deals, DEALS_A_TASK))
    results = workers.results(losses_among, ((seated, opponent, players, part) for part in parts))
    return [loss * players for losses in results for loss in losses]


def with_interval(shares: Sequence[float], players: int) -> str:
    sample = Sample(players)
    for share in shares:
        sample.add(share)
    return "{:.2f} ({:.2f}–{:.2f})".format(sample.mean, *sample.interval())


def compared(new: Sequence[float], old: Sequence[float]) -> str:
    """Both means, and the margin of their difference."""
    differences = [ours - theirs for ours, theirs in zip(new, old, strict=True)]
    margin = Z * stdev(differences) / len(differences) ** 0.5
    return f"{fmean(new):.2f}, {fmean(old):.2f} ± {margin:.2f}"


def rows(options: argparse.Namespace, workers: Workers) -> Iterator[list[str]]:
    limits = Limits(ms=options.ms)
    new = Searcher(load_weights(options.network), limits)
    old = Searcher(load_weights(LEAGUE / "b81ea5d.npz"), limits)
    if RELEASE in options.among:
        cells = (
            with_interval(loss_shares(new, old, players, options.deals, workers), players)
            for players in TABLE_SIZES
        )
        yield [f"b81ea5d's `best` [{options.deals:,}]", *cells]
    deals = max(2, round(options.deals * MEMBERS_SHARE))
    for member in read_league(LEAGUE / "league.toml"):
        if member.name in options.among:
            cells = (
                compared(*(loss_shares(one, member, players, deals, workers) for one in (new, old)))
                for players in TABLE_SIZES
            )
            yield [f"`{member.name}`{', held out' * member.held_out} [{deals:,}]", *cells]


def main() -> None:
    names = [RELEASE, *(member.name for member in read_league(LEAGUE / "league.toml"))]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--network", help="in place of the bundled one")
    parser.add_argument("--ms", type=float, default=3, help="for a move")
    parser.add_argument("--deals", type=int, default=2000, help="at each size of table")
    parser.add_argument("--among", nargs="+", choices=names, default=names, help="only these rows")
    options = parser.parse_args()
    print("Among a member: this network's loss share, b81ea5d's, and their difference's margin.\n")
    print("| Among [deals] |", *(f"{players} players |" for players in TABLE_SIZES))
    print("|---" * (1 + len(TABLE_SIZES)) + "|")
    with Workers() as workers:
        for row in rows(options, workers):
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
