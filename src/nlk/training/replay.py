"""The replay buffer: the most recent examples, in a fixed amount of memory."""

import numpy as np

from nlk.engine.network.inputs import INPUTS
from nlk.kernel.jit import Array
from nlk.training.batch import Batch, to_batch
from nlk.training.selfplay import Examples

Group = tuple[int, int]  # A phase and a number of holders.

# Examples in a batch, by phase and holders. Fixed shapes let JAX compile once.
BATCH_SIZES: dict[Group, int] = {
    **{(1, players): 64 for players in range(4, 10)},
    **{(2, holders): size for holders, size in enumerate((80, 144, 144, 112, 96, 80, 64, 32), 2)},
}
# Few, since a target is only as good as the network that made it.
_BATCHES_KEPT = 250


class ReplayBuffer:
    """A ring of examples for each group. It is ``ready`` once every ring has some."""

    def __init__(self, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        sizes = {group: size * _BATCHES_KEPT for group, size in BATCH_SIZES.items()}
        self._inputs = {group: np.zeros(size, INPUTS) for group, size in sizes.items()}
        self._targets = {
            group: np.zeros((size, group[1]), np.float32) for group, size in sizes.items()
        }
        self._added = dict.fromkeys(BATCH_SIZES, 0)

    @property
    def ready(self) -> bool:
        return all(self._added.values())

    def add(self, examples: Examples) -> None:
        for group, ring in self._inputs.items():
            phase, holders = group
            chosen = (examples.inputs["phase"] == phase) & (examples.inputs["holders"] == holders)
            places = (self._added[group] + np.arange(chosen.sum())) % len(ring)
            ring[places] = examples.inputs[chosen]
            self._targets[group][places] = examples.targets[chosen, :holders]
            self._added[group] += len(places)

    def batches(self, phase: int) -> list[tuple[Batch, Array]]:
        """A random batch for each number of holders, with its targets by seat and position."""
        batches = []
        for group, ring in self._inputs.items():
            if group[0] == phase:
                places = self._rng.integers(
                    min(self._added[group], len(ring)), size=BATCH_SIZES[group]
                )
                batches.append((to_batch(ring.take(places)), self._targets[group][places].T))
        return batches
