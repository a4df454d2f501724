"""The network's inputs as one-hot flags, which the trainer multiplies by the weights.

The engine gets the same result by adding up the weights' rows for the flags that are set.
"""

from typing import Any, NamedTuple

import numpy as np

from nlk.engine.network.features import FEATURE_VALUES, FEATURES
from nlk.engine.network.forward import neighbours, turn_group
from nlk.engine.network.inputs import MIDDLE, NOBODY
from nlk.engine.network.layout import (
    CLAIMED,
    FROM_TOP,
    LENGTH,
    LYING,
    NEXT,
    OWN,
    PREVIOUS,
    ROLES,
    SUIT_FLAGS,
    TURN,
)
from nlk.kernel.jit import Array, compiled, inlined


class Batch(NamedTuple):
    """Positions of one phase and one number of holders."""

    suits: Any  # By suit, seat, position and flag.
    features: Any  # By seat, position and flag.
    trump_chance: Any  # By suit and position.


def to_batch(inputs: Array) -> Batch:
    rows = int(inputs["holders"][0]), len(inputs)
    suits = np.zeros((4, *rows, SUIT_FLAGS), np.bool_)
    features = np.zeros((*rows, FEATURES * FEATURE_VALUES), np.bool_)
    _set_flags(inputs, suits, features)
    return Batch(suits, features, np.ascontiguousarray(inputs["trump_chance"].T))


@compiled
def _set_flags(positions: Array, suits: Array, features: Array) -> None:
    seats = len(features)
    for at in range(len(positions)):
        inputs = positions[at]
        for seat in range(seats):
            for feature in range(FEATURES):
                features[seat, at, feature * FEATURE_VALUES + inputs.features[seat, feature]] = True
        for suit in range(4):
            flags, length = suits[suit, :, at], inputs.length[suit]
            for seat in range(seats):
                flags[seat, LENGTH + length] = flags[seat, TURN + turn_group(seat, seats)] = True
            for place in range(length):
                owner, claim = int(inputs.owner[suit, place]), int(inputs.claim[suit, place])
                if claim != NOBODY:
                    _set_card_flags(flags, claim, place, length, CLAIMED)
                if owner >= MIDDLE:
                    for seat in range(seats):
                        _set_card_flags(flags, seat, place, length, LYING + owner - MIDDLE)
                    continue
                after, before = neighbours(owner, seats)
                _set_card_flags(flags, owner, place, length, OWN)
                _set_card_flags(flags, after, place, length, PREVIOUS)
                _set_card_flags(flags, before, place, length, NEXT)


@inlined
def _set_card_flags(flags: Array, seat: int, place: int, length: int, role: int) -> None:
    flags[seat, place * ROLES + role] = True
    flags[seat, FROM_TOP + (length - 1 - place) * ROLES + role] = True
