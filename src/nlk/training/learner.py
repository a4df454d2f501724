"""Gradient descent on batches of examples."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from optax.contrib import MuonDimensionNumbers, scale_by_muon

from nlk.engine.network.features import FEATURE_VALUES
from nlk.engine.network.vectors import WIDTH
from nlk.engine.network.weights import (
    CLAIMED,
    FROM_TOP,
    LENGTH,
    NEXT,
    PREVIOUS,
    ROLES,
    SHAPES,
    Weights,
)
from nlk.kernel.jit import Array
from nlk.training.batch import Batch
from nlk.training.model import Params, log_losses

_MATRICES = SHAPES.keys() - {"bias", "out"}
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
        {name: "matrix" if name in _MATRICES else "vector" for name in SHAPES},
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
        self._states, self._mask = [], _mask(without)
        for index in range(2):
            params = {
                name: jnp.asarray(weights.arrays[name][index] * self._mask[name]) for name in SHAPES
            }
            self._states.append((params, params, _OPTIMISER.init(params)))

    @property
    def arrays(self) -> dict[str, Array]:
        return {name: np.stack([state[1][name] for state in self._states]) for name in SHAPES}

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
        self._states = jax.tree.unflatten(jax.tree.structure(self._states), leaves)


def _mask(without: str | None) -> Params:
    """Inputs are left out by holding their weights at zero."""
    mask = {name: np.ones(shape, np.float32) for name, shape in SHAPES.items()}
    cards = mask["suit"][:, :LENGTH]
    if without == "neighbours":
        cards[:, PREVIOUS::ROLES] = cards[:, NEXT::ROLES] = mask["neighbours"][..., WIDTH:] = 0
    elif without == "facts":
        mask["facts"][FEATURE_VALUES:] = 0  # Keeps the first, which says where the seat is.
    elif without == "from-top":
        cards[:, FROM_TOP:] = 0
    elif without == "claims":
        cards[:, CLAIMED::ROLES] = 0
    return {name: jnp.asarray(flags) for name, flags in mask.items()}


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
