"""The network in JAX: the same sum as ``nlk.engine.network.forward``, in a differentiable form."""

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from nlk.engine.network.weights import ROUNDS, SHAPES, Weights
from nlk.training.batch import Batch

Params = dict[str, Any]

_INITIAL_SPREAD = {
    "suit": 0.15,
    "facts": 0.05,
    "hand": 0.08,
    "neighbours": 0.06,
    "everyone": 0.04,
    "bias": 0.02,
    "revision": 0.05,
    "out": 0.03,
}


def initial_weights(seed: int) -> Weights:
    rng = np.random.default_rng(seed)
    arrays = {
        name: rng.normal(0, _INITIAL_SPREAD[name], (2, *shape)).astype(np.float32)
        for name, shape in SHAPES.items()
    }
    return Weights(arrays, {})


def log_losses(params: Params, batch: Batch, phase: int) -> Any:
    """The logarithm of each share of the loss, by seat and position. ``params`` are the phase's."""
    as_trump, as_plain = params["suit"]
    if phase == 2:
        trump: Any = jax.nn.relu(_times(batch.suits[0], as_trump))
        plain = sum(jax.nn.relu(_times(suit, as_plain)) for suit in batch.suits[1:])
    else:
        suits = list(zip(batch.suits, batch.trump_chance[..., None], strict=True))
        trump = sum(jax.nn.relu(_times(suit, as_trump)) * chance for suit, chance in suits)
        plain = sum(jax.nn.relu(_times(suit, as_plain)) * (1 - chance) for suit, chance in suits)
    hand = _times(jnp.concatenate([trump, plain], -1), params["hand"])
    hand = jax.nn.relu(hand + _times(batch.facts, params["facts"]))

    for lap in range(ROUNDS):
        own, onward, back = jnp.split(_times(hand, params["neighbours"][lap]), 3, -1)
        shared = hand.mean(0) @ params["everyone"][lap] + params["bias"][lap]
        among = jax.nn.relu(own + jnp.roll(onward, 1, 0) + jnp.roll(back, -1, 0) + shared)
        hand = jax.nn.relu(hand + _times(among, params["revision"][lap]))
    return jax.nn.log_softmax(hand @ params["out"], 0)


def _times(rows: Any, matrix: Any) -> Any:
    """``rows @ matrix``, as one flat product, which XLA does fastest."""
    product = rows.reshape(-1, len(matrix)).astype(jnp.float32) @ matrix
    return product.reshape(*rows.shape[:-1], -1)
