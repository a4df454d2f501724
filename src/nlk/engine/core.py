"""The border between the engine's Python and its compiled code, which only numbers cross.

``driver`` is above it, and needs only the standard library. Below it are the functions of
``entry_points``, compiled for this machine or to WebAssembly.
"""

from collections.abc import Sequence
from typing import Protocol

# What the solver says of the mover. With CIRCLES, neither player can force an escape.
LOSES, ESCAPES, UNKNOWN, CIRCLES = range(4)

# Work is counted in nodes: one for a pass of the network, or for this many of the solver's.
SOLVER_NODES_PER_NODE = 32

# The size of the solver's tables: at most, and inside a search.
MAX_SLOTS = 1 << 22
LEAF_SLOTS = 1 << 16


class Core(Protocol):
    """The compiled functions, with the memory that they work on. It serves one thread."""

    def call(self, name: str, *numbers: float) -> int:
        """Run a function of ``entry_points``. The core supplies its structs."""

    def send(self, numbers: Sequence[int]) -> None:
        """Put 64-bit integers into the inbox, where they stay until the next are sent."""

    def receive(self, count: int) -> list[float]:
        """The first numbers of the outbox."""
