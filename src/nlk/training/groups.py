"""Examples are learned in groups, each of one phase and one number of holders."""

from collections.abc import Iterator

import numpy as np

from nlk.kernel.jit import Array
from nlk.training.batch import Batch, to_batch

# Examples in a batch, by phase and holders. Fixed shapes let JAX compile once.
BATCH_SIZES: dict[tuple[int, int], int] = {
    **{(1, players): 96 for players in range(4, 10)},
    **{(2, holders): size for holders, size in enumerate((64, 144, 176, 144, 128, 96, 96, 96), 2)},
}
# Phase 1 has fewer choices and is learned sooner, so it takes one step for this many of phase 2's.
_STEPS = {1: 1, 2: 3}


def wanted_shares() -> Array:
    """The share of the examples that learning draws from each group, by phase and holders."""
    wanted = np.zeros((3, 10))
    for (phase, holders), size in BATCH_SIZES.items():
        wanted[phase, holders] = size * _STEPS[phase]
    shares: Array = wanted / wanted.sum()
    return shares


def batches(
    inputs: Array, targets: Array, phase: int, rng: np.random.Generator
) -> Iterator[list[tuple[Batch, Array]]]:
    """About one pass over a phase's examples. Each step has a batch and targets for each group."""
    per_cycle = sum(size * _STEPS[of] for (of, _), size in BATCH_SIZES.items())
    steps = max(1, round(len(inputs) / per_cycle)) * _STEPS[phase]
    rows = {}
    for (of, holders), size in BATCH_SIZES.items():
        members = np.flatnonzero((inputs["phase"] == of) & (inputs["holders"] == holders))
        if of == phase and len(members):
            rows[holders] = np.resize(rng.permutation(members), (steps, size))
    for step in range(steps if rows else 0):
        yield [
            (to_batch(inputs.take(chosen[step])), targets[chosen[step], :holders].T)
            for holders, chosen in rows.items()
        ]
