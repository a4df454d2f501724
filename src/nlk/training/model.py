"""The network in JAX: what ``nlk.engine.network.forward`` computes, in a differentiable form."""

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from nlk.engine.network.layout import MIN_DEPTH, padded, shapes
from nlk.engine.network.weights import Weights
from nlk.training.batch import Batch

Params = dict[str, Any]

_INITIAL_STDDEV = {
    "suit": 0.15,
    "facts": 0.05,
    "hand": 0.08,
    "neighbours": 0.06,
    "everyone": 0.04,
    "bias": 0.02,
    "revision": 0.05,
    "out": 0.03,
}


def initial_weights(seed: int, depth: int = MIN_DEPTH) -> Weights:
    rng = np.random.default_rng(seed)
    arrays = {
        name: rng.normal(0, _INITIAL_STDDEV[name], (2, *shape)).astype(np.float32)
        for name, shape in shapes(depth).items()
    }
    return Weights(arrays, {})


def deepened(weights: Weights, depth: int, seed: int) -> Weights:
    """The same network with more rounds. They send messages, but change no hand until trained."""
    fresh = initial_weights(seed, depth).arrays
    arrays = {name: padded(array, fresh[name].shape) for name, array in weights.arrays.items()}
    for name in ("neighbours", "everyone", "bias"):
        arrays[name][:, weights.depth :] = fresh[name][:, weights.depth :]
    return Weights(arrays, weights.about, weights.inputs)


def log_losses(params: Params, batch: Batch, phase: int) -> Any:
    """The logarithm of each share of the loss, by seat and position. ``params`` are the phase's."""
    as_trump, as_plain = params["suit"]
    if phase == 2:
        trump: Any = jax.nn.relu(_matmul(batch.suits[0], as_trump))
        plain = sum(jax.nn.relu(_matmul(suit, as_plain)) for suit in batch.suits[1:])
    else:
        pairs = list(zip(batch.suits, batch.trump_chance[..., None], strict=True))
        trump = sum(jax.nn.relu(_matmul(suit, as_trump)) * chance for suit, chance in pairs)
        plain = sum(jax.nn.relu(_matmul(suit, as_plain)) * (1 - chance) for suit, chance in pairs)
    suits = jnp.concatenate([trump, plain], -1)
    hand = jax.nn.relu(_matmul(suits, params["hand"]) + _matmul(batch.features, params["facts"]))

    for round_ in range(len(params["bias"])):
        own, to_next, to_previous = jnp.split(_matmul(hand, params["neighbours"][round_]), 3, -1)
        shared = hand.mean(0) @ params["everyone"][round_] + params["bias"][round_]
        messages = jax.nn.relu(
            own + jnp.roll(to_next, 1, 0) + jnp.roll(to_previous, -1, 0) + shared
        )
        hand = jax.nn.relu(hand + _matmul(messages, params["revision"][round_]))
    return jax.nn.log_softmax(hand @ params["out"], 0)


def _matmul(rows: Any, matrix: Any) -> Any:
    """``rows @ matrix``, as one flat product, which XLA does fastest."""
    product = rows.reshape(-1, len(matrix)).astype(jnp.float32) @ matrix
    return product.reshape(*rows.shape[:-1], -1)
