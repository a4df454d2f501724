"""Gradient descent on batches of examples."""

import os
from collections.abc import Sequence
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from optax.contrib import MuonDimensionNumbers, scale_by_muon

from nlk.engine.network.layout import ARRAYS, INPUT_GROUPS, input_mask, padded
from nlk.engine.network.weights import Weights
from nlk.kernel.jit import Array
from nlk.training.batch import Batch
from nlk.training.model import Params, log_losses

# XLA reads this when it first computes. On one thread it uses a third less CPU, leaves the other
# cores to self-play, and adds in the same order on any number of cores.
os.environ.setdefault("PJRT_NPROC", "1")

_MATRICES = set(ARRAYS) - {"bias", "out"}
# Muon fits the same examples a tenth to a fifth closer than Adam does, at the same cost.
_OPTIMISER = optax.chain(
    optax.partition(
        {
            "matrix": optax.chain(
                scale_by_muon(
                    beta=0.9,
                    weight_dimension_numbers=lambda params: jax.tree.map(
                        lambda _: MuonDimensionNumbers(-2, -1), params
                    ),
                ),
                optax.scale(3.0),  # To about the size of Adam's steps.
            ),
            "vector": optax.scale_by_adam(b2=0.995),
        },
        {name: "matrix" if name in _MATRICES else "vector" for name in ARRAYS},
    ),
    optax.add_decayed_weights(0.05),
)
# Play uses an exponential moving average of the weights, which is steadier than the latest step.
_EMA_STEPS = 50


class Learner:
    """The weights that are being trained, their moving average, and the optimiser's state.

    The two phases share no weights, so each takes its own steps. ``without`` names a group of
    inputs to leave out.
    """

    def __init__(self, weights: Weights, without: str | None = None) -> None:
        self.inputs = tuple(group for group in INPUT_GROUPS if group != without)
        self._mask = jax.tree.map(jnp.asarray, input_mask(self.inputs, weights.depth))
        self._states = []
        for index in range(2):
            params = {
                name: jnp.asarray(weights.arrays[name][index] * self._mask[name]) for name in ARRAYS
            }
            self._states.append((params, params, _OPTIMISER.init(params)))

    @property
    def arrays(self) -> dict[str, Array]:
        return {name: np.stack([state[1][name] for state in self._states]) for name in ARRAYS}

    def learn(
        self, batches: Sequence[tuple[Batch, Array]], phase: int, learning_rate: float
    ) -> float:
        """Take one step toward the batches' targets. Returns the mean KL divergence."""
        state = self._states[phase - 1]
        sums = _zero_sums(state[0])
        for batch, target in batches:
            sums = _add_gradient(sums, state[0], batch, target, phase)
        self._states[phase - 1] = _step(state, self._mask, sums[1], learning_rate)
        return float(sums[0]) / sum(target.shape[1] for _, target in batches)

    def snapshot(self) -> list[Array]:
        return [np.asarray(leaf) for leaf in jax.tree.leaves(self._states)]

    def restore(self, leaves: list[Array]) -> None:
        """A snapshot from before an input was added has no rows for it, and gets zeros."""
        own, structure = jax.tree.flatten(self._states)
        leaves = [padded(leaf, like.shape) for leaf, like in zip(leaves, own, strict=True)]
        self._states = jax.tree.unflatten(structure, leaves)


@jax.jit
def _zero_sums(params: Params) -> Any:
    return jnp.zeros(()), optax.tree.zeros_like(params)


@partial(jax.jit, static_argnames="phase", donate_argnames="sums")
def _add_gradient(sums: Any, params: Params, batch: Batch, target: Any, phase: int) -> Any:
    def divergence(params: Params) -> Any:
        return (target * (jnp.log(target + 1e-12) - log_losses(params, batch, phase))).sum()

    return optax.tree.add(sums, jax.value_and_grad(divergence)(params))


@jax.jit
def _step(state: Any, mask: Params, gradients: Params, learning_rate: float) -> Any:
    params, ema, optimiser_state = state
    gradients = optax.tree.mul(gradients, mask)
    updates, optimiser_state = _OPTIMISER.update(gradients, optimiser_state, params)
    params = jax.tree.map(lambda p, u: p - learning_rate * u, params, updates)
    ema = jax.tree.map(lambda m, p: m + (p - m) / _EMA_STEPS, ema, params)
    return params, ema, optimiser_state
