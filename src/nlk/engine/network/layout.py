"""The shapes of a network's arrays, and which of their rows each group of inputs owns."""

from collections.abc import Collection

import numpy as np

from nlk.engine.network.features import FEATURE_VALUES, FEATURES, IS_STRANGER, RANKS
from nlk.engine.network.vectors import WIDTH
from nlk.kernel.jit import Array

# A card's role for a seat: its own, the previous or the next seat's, or one that it has a claim to
# (see `INPUTS`). LYING is a card in the trick or the talon, and LYING + 1 the card to beat.
OWN, PREVIOUS, NEXT, CLAIMED, LYING, ROLES = 0, 1, 2, 3, 4, 6
# A suit comes in as one-hot flags, in four blocks. The first has each card's role by its place from
# the bottom. The others start at these offsets:
FROM_TOP = RANKS * ROLES  # Each card's role by its place from the top.
LENGTH = 2 * FROM_TOP  # The suit's length.
TURN = LENGTH + RANKS + 1  # The seat's `turn_group`.
SUIT_FLAGS = TURN + 4

# A network's depth is its rounds of message passing between the seats.
MIN_DEPTH, MAX_DEPTH = 2, 4

# A file lists the groups that its network was trained on. So a group never changes its meaning: a
# new input, or a new encoding of an old one, is a new group.
INPUT_GROUPS = ("cards", "from-top", "neighbours", "claims", "facts", "strangers")


def shapes(depth: int) -> dict[str, tuple[int, ...]]:
    """The arrays, by their names in the file. Each has one more axis in front, for the phase."""
    return {
        "suit": (2, SUIT_FLAGS, WIDTH),  # As trump, and as plain.
        "facts": (FEATURES * FEATURE_VALUES, 2 * WIDTH),  # A row for each value of each feature.
        "hand": (2 * WIDTH, 2 * WIDTH),  # From the suits' embeddings to the hand's.
        "neighbours": (depth, 2 * WIDTH, 3 * WIDTH),  # Messages to itself and both neighbours.
        "everyone": (depth, 2 * WIDTH, WIDTH),  # The message from the mean hand.
        "bias": (depth, WIDTH),
        "revision": (depth, WIDTH, 2 * WIDTH),  # From the messages to an update of the hand.
        "out": (2 * WIDTH,),  # From the hand to its logit.
    }


ARRAYS = tuple(shapes(MIN_DEPTH))
# The arrays that activations are multiplied by. The engine rounds them to bfloat16.
MATRICES = ("hand", "neighbours", "everyone", "revision")


def input_mask(groups: Collection[str], depth: int) -> dict[str, Array]:
    """For one phase's arrays: 0 where a weight reads an input outside ``groups``, and else 1."""
    mask = {name: np.ones(shape, np.float32) for name, shape in shapes(depth).items()}
    cards, strangers = mask["suit"][:, :LENGTH], IS_STRANGER * FEATURE_VALUES
    owned = {
        "from-top": [cards[:, FROM_TOP:]],
        "neighbours": [
            *(cards[:, role::ROLES] for role in (PREVIOUS, NEXT)),
            mask["neighbours"][..., WIDTH:],
        ],
        "claims": [cards[:, CLAIMED::ROLES]],
        # The first feature, which says where the seat is, belongs to "cards".
        "facts": [mask["facts"][FEATURE_VALUES:strangers]],
        "strangers": [mask["facts"][strangers:]],
    }
    for group in owned.keys() - groups:
        for weights in owned[group]:
            weights[...] = 0
    return mask


def padded(array: Array, shape: tuple[int, ...]) -> Array:
    """The array with zeros after it along each axis. New inputs and rounds then change no value."""
    if not shape:
        return array
    return np.pad(array, [(0, new - old) for old, new in zip(array.shape, shape, strict=True)])
