"""Weight averaging: the mean of several networks, which drops the habits that only one has."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from nlk.engine.network.layout import ARRAYS, INPUT_GROUPS
from nlk.engine.network.weights import Weights, load_weights, save_weights
from nlk.rules import NlkError

# The least cosine similarity to the first network. Weights that grew from different random starts
# have far less, and their mean is noise.
_MIN_COSINE = 0.1


def blend(paths: Sequence[Path], target: Path) -> None:
    """Write the mean of the networks at ``paths`` to ``target``."""
    networks = [load_weights(path) for path in paths]
    first = networks[0].arrays["hand"].ravel()
    for path, network in zip(paths, networks, strict=True):
        other = network.arrays["hand"].ravel()
        if first @ other < _MIN_COSINE * np.linalg.norm(first) * np.linalg.norm(other):
            raise NlkError(f"{path} and {paths[0]} do not descend from the same network")
        if network.depth != networks[0].depth:
            raise NlkError(f"{path} and {paths[0]} differ in depth")
    inputs = tuple(group for group in INPUT_GROUPS if any(group in one.inputs for one in networks))
    arrays = {name: np.mean([one.arrays[name] for one in networks], 0) for name in ARRAYS}
    command = f"nlk blend FILE {' '.join(path.name for path in paths)}"
    about = {"command": command, "parts": [one.about for one in networks]}
    save_weights(Weights(arrays, about, inputs), target)
