"""The gate: a trial in which the latest network must beat the best so far, to be promoted.

Each takes the same seat of the same deals, among the same opponents, at small and large tables. So
a network cannot pass by learning the other's habits, nor by giving up one size of table.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import cycle
from statistics import fmean
from typing import Any

from nlk.arena.statistics import Z_AFTER_TEST, Sample
from nlk.arena.workers import InProcess, Workers
from nlk.bots import Limits
from nlk.engine.network.weights import Weights
from nlk.training.league import Member
from nlk.training.match import Searcher, losses_among

TABLE_SIZES = (4, 6, 9)
_LIMITS = Limits(nodes=100)
# The sequential test tells this much less loss share from none.
_GAIN = 0.08
_DECKS_A_TASK = 20


@dataclass
class Trial:
    """The decks so far. A sample holds 1 + the latest's loss share - the best's, so 1 is equal."""

    overall: Sample = field(default_factory=lambda: Sample(max(TABLE_SIZES)))
    by_size: dict[int, Sample] = field(default_factory=lambda: {n: Sample(n) for n in TABLE_SIZES})

    def add(self, differences: Sequence[float]) -> None:
        """Count a deck: at each size of table, the latest's loss less the best's."""
        shares = [1 + size * more for size, more in zip(TABLE_SIZES, differences, strict=True)]
        self.overall.add(fmean(shares))
        for size, share in zip(TABLE_SIZES, shares, strict=True):
            self.by_size[size].add(share)

    @property
    def verdict(self) -> str:
        verdict = self.overall.verdict(_GAIN)
        if verdict and any(sample.mean - _margin(sample) > 1 for sample in self.by_size.values()):
            return "not stronger"
        return verdict or "undecided"

    def summary(self) -> dict[str, Any]:
        """What a checkpoint keeps of it."""
        mean, margin = self.overall.mean, _margin(self.overall)
        return {
            "loss_share": mean,
            "low": mean - margin,
            "high": mean + margin,
            "by_size": {str(size): sample.mean for size, sample in self.by_size.items()},
            "decks": self.overall.decks,
            "verdict": self.verdict,
        }


def _margin(sample: Sample) -> float:
    return float(Z_AFTER_TEST * (sample.variance / sample.decks) ** 0.5)


def hold_trial(
    latest: Weights,
    best: Weights,
    opponents: Sequence[Member],
    name: str,
    most_decks: int,
    workers: Workers | InProcess,
) -> Trial:
    """Play until there is a verdict. ``name`` decides the decks."""

    def tasks() -> Iterator[tuple[Any, ...]]:
        for first, opponent in zip(range(0, most_decks, _DECKS_A_TASK), cycle(opponents)):
            numbers = range(first, min(first + _DECKS_A_TASK, most_decks))
            yield latest, best, opponent, [f"{name} {number}" for number in numbers]

    trial = Trial()
    with closing(workers.results(_play_decks, tasks())) as results:
        for done, decks in enumerate(results, 1):
            for differences in decks:
                trial.add(differences)
            # Only after all opponents have had as many turns, or the first would decide alone.
            if done % len(opponents) == 0 and trial.verdict != "undecided":
                break
    return trial


def _play_decks(
    latest: Weights, best: Weights, opponent: Member, decks: list[str]
) -> list[tuple[float, ...]]:
    by_size = []
    for size in TABLE_SIZES:
        new, old = (
            losses_among(Searcher(network, _LIMITS), opponent, size, decks)
            for network in (latest, best)
        )
        by_size.append([ours - theirs for ours, theirs in zip(new, old, strict=True)])
    return list(zip(*by_size, strict=True))
