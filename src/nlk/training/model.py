"""The network in JAX: the same sum as ``nlk.engine.network``, in a differentiable form."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from nlk.engine.inputs import FACTS, MIDDLE, NOBODY, RANKS, TO_BEAT
from nlk.engine.vectors import WIDTH
from nlk.engine.weights import SHAPES, TURNS, Weights
from nlk.kernel.jit import Array

Params = dict[str, Any]
Batch = dict[str, Any]
# The holders and the number of positions in each group of a batch.
Shape = tuple[tuple[int, int], ...]

_INITIAL_SPREAD = {
    "from_bottom": 0.15,
    "from_top": 0.15,
    "length": 0.05,
    "turn": 0.05,
    "facts": 0.03,
    "hand": 0.12,
    "neighbours": 0.08,
    "everyone": 0.05,
    "bias": 0.05,
    "out": 0.03,
}


def initial_weights(seed: int) -> Weights:
    rng = np.random.default_rng(seed)
    arrays = {
        name: rng.normal(0, _INITIAL_SPREAD[name], (2, *shape)).astype(np.float32)
        for name, shape in SHAPES.items()
    }
    return Weights(arrays, {})


def to_batch(groups: Sequence[Array]) -> Batch:
    """Inputs of one phase as plain arrays. Within a group, all have the same number of holders.

    Every seat of every position becomes one row, so that each layer is one matrix product.
    """
    inputs, layout = np.concatenate(groups), _layout(shape_of(groups))
    length = inputs["length"][..., None]
    places = length.astype(np.int8) - 1 - np.arange(RANKS, dtype=np.int8)
    from_top = np.take_along_axis(inputs["owner"], np.maximum(places, 0), -1)
    owner = np.concatenate([inputs["owner"], np.where(places < 0, NOBODY, from_top)], -1)
    return {
        "owner": owner,
        "length": length,
        "trump_chance": inputs["trump_chance"][layout.position],
        "facts": inputs["facts"][layout.position, layout.self_and_neighbours[0]],
    }


def shape_of(groups: Sequence[Array]) -> Shape:
    return tuple((int(group["holders"][0]), len(group)) for group in groups)


class Layout:
    """Which position and seat each row is: by group, then by seat, then by position."""

    def __init__(self, shape: Shape) -> None:
        self._shape = shape
        self._firsts = np.cumsum([0, *(size for _, size in shape)])
        rows = [
            np.broadcast_arrays(first + np.arange(size), seat, seats)
            for (seats, size), first in zip(shape, self._firsts, strict=False)
            for seat in range(seats)
        ]
        self.position, seat, seats = np.concatenate(rows, -1)
        self.self_and_neighbours = [((seat + step) % seats).astype(np.uint8) for step in (0, -1, 1)]
        self.turn = np.where(seat < 2, seat, np.where(seat == seats - 1, 2, 3))

    def split(self, rows: Any) -> list[Any]:
        """Each group's rows, by seat and position."""
        ends = np.cumsum([seats * size for seats, size in self._shape])[:-1]
        parts = zip(jnp.split(rows, ends), self._shape, strict=True)
        return [part.reshape(*shape, *rows.shape[1:]) for part, shape in parts]

    def spread(self, by_position: Any) -> Any:
        """A position's value in each of its rows."""
        parts = zip(jnp.split(by_position, self._firsts[1:-1]), self._shape, strict=True)
        return _join([jnp.broadcast_to(part, (shape[0], *part.shape)) for part, shape in parts])


_layout = cache(Layout)


def _join(groups: list[Any]) -> Any:
    return jnp.concatenate([group.reshape(-1, *group.shape[2:]) for group in groups])


def log_losses(params: Params, batch: Batch, phase: int, shape: Shape) -> Any:
    """The logarithm of each row's share of the loss. ``params`` are this phase's."""
    layout = _layout(shape)
    if phase == 2:
        trump, plain = (
            _suits(params, batch, layout, 0, [0]),
            _suits(params, batch, layout, 1, [1, 2, 3]),
        )
    else:
        chances = batch["trump_chance"].T[..., None]
        trump, plain = (_suits(params, batch, layout, kind, [0, 1, 2, 3]) for kind in range(2))
        trump = [seen * chance for seen, chance in zip(trump, chances, strict=True)]
        plain = [seen * (1 - chance) for seen, chance in zip(plain, chances, strict=True)]

    facts = params["facts"].reshape(FACTS, -1, 2 * WIDTH)
    hand = jnp.concatenate([sum(trump), sum(plain)], -1) @ params["hand"].reshape(2 * WIDTH, -1)
    hand = jax.nn.relu(hand + sum(facts[fact][batch["facts"][:, fact]] for fact in range(FACTS)))

    messages = layout.split(
        (hand @ params["neighbours"].reshape(2 * WIDTH, -1)).reshape(-1, 3, WIDTH)
    )
    among = _join(
        [m[:, :, 0] + jnp.roll(m[:, :, 1], 1, 0) + jnp.roll(m[:, :, 2], -1, 0) for m in messages]
    )
    means = jnp.concatenate([group.mean(0) for group in layout.split(hand)])
    among = jax.nn.relu(among + layout.spread(means @ params["everyone"] + params["bias"]))
    logits = hand @ params["out"][:2].reshape(-1) + among @ params["out"][2]
    return _join([jax.nn.log_softmax(group, 0) for group in layout.split(logits)])


def _suits(params: Params, batch: Batch, layout: Layout, kind: int, suits: list[int]) -> list[Any]:
    cards = jnp.concatenate([params["from_bottom"][kind], params["from_top"][kind]]).swapaxes(0, 1)
    near = jnp.concatenate([*cards[:3], params["turn"][kind]])
    common = jnp.concatenate([*cards[3:], params["length"][kind]])
    turn, seen = np.eye(TURNS, dtype=bool)[layout.turn], []
    for suit in suits:
        owner, length = batch["owner"][:, suit], batch["length"][:, suit]
        by_row = layout.spread(owner)
        held = [by_row == seat[:, None] for seat in layout.self_and_neighbours]
        lying = [owner == MIDDLE, owner == TO_BEAT, length == np.arange(RANKS + 1)]
        seen.append(
            jax.nn.relu(_flags([*held, turn]) @ near + layout.spread(_flags(lying) @ common))
        )
    return seen


def _flags(columns: list[Any]) -> Any:
    return jnp.concatenate(columns, -1).astype(jnp.float32)
