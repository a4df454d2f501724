"""Gradient descent on batches of examples."""

from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from nlk.engine.weights import SHAPES, Weights
from nlk.kernel.jit import Array
from nlk.training.model import Batch, Params, log_losses
from nlk.training.replay import QUOTAS

_OPTIMISER = optax.chain(optax.scale_by_adam(b2=0.995), optax.add_decayed_weights(0.01))
# Play uses a running mean of the weights, which is steadier than the latest step.
_MEAN_OVER = 100


class Learner:
    """The two phases share no weights, so each has its own steps."""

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

    def learn(self, batch: Batch, phase: int, rate: float) -> float:
        """Take one step. Returns the mean divergence of the predictions from the targets."""
        self._states[phase - 1], loss = _step(
            self._states[phase - 1], self._mask, batch, rate, phase
        )
        return float(loss)

    def snapshot(self) -> list[Array]:
        return [np.asarray(leaf) for leaf in jax.tree.leaves(self._states)]

    def restore(self, leaves: list[Array]) -> None:
        self._states = jax.tree.unflatten(jax.tree.structure(self._states), leaves)


def _mask(without: str | None) -> Params:
    """Inputs are left out by holding their weights at zero."""
    mask = {name: np.ones(shape, np.float32) for name, shape in SHAPES.items()}
    if without == "neighbours":
        mask["from_bottom"][:, :, 1:3] = mask["from_top"][:, :, 1:3] = mask["neighbours"][:, 1:] = 0
    elif without == "facts":
        mask["facts"][1:] = 0  # The first only says where the seat is.
    elif without == "from-top":
        mask["from_top"][:] = 0
    return {name: jnp.asarray(flags) for name, flags in mask.items()}


def _divergence(params: Params, batch: Batch, phase: int) -> Any:
    shape = tuple((holders, size) for (of, holders), size in QUOTAS.items() if of == phase)
    predicted, target = log_losses(params, batch, phase, shape), batch["target"]
    return (target * (jnp.log(target + 1e-12) - predicted)).sum() / sum(size for _, size in shape)


@partial(jax.jit, static_argnames="phase")
def _step(state: Any, mask: Params, batch: Batch, rate: float, phase: int) -> Any:
    params, mean, moments = state
    loss, gradients = jax.value_and_grad(_divergence)(params, batch, phase)
    updates, moments = _OPTIMISER.update(gradients, moments, params)
    params = jax.tree.map(lambda p, u, m: p - rate * u * m, params, updates, mask)
    mean = jax.tree.map(lambda m, p: m + (p - m) / _MEAN_OVER, mean, params)
    return (params, mean, moments), loss
