"""Inputs as the matrices of flags that the trainer multiplies. The kernel adds rows instead."""

from typing import Any, NamedTuple

import numpy as np

from nlk.engine.network.features import FEATURE_VALUES, FEATURES
from nlk.engine.network.forward import neighbours, turn_group
from nlk.engine.network.inputs import MIDDLE, NOBODY
from nlk.engine.network.weights import (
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
    facts: Any  # By seat, position and flag.
    trump_chance: Any  # By suit and position.


def to_batch(inputs: Array) -> Batch:
    rows = int(inputs["holders"][0]), len(inputs)
    suits = np.zeros((4, *rows, SUIT_FLAGS), np.bool_)
    facts = np.zeros((*rows, FEATURES * FEATURE_VALUES), np.bool_)
    _raise_flags(inputs, suits, facts)
    return Batch(suits, facts, np.ascontiguousarray(inputs["trump_chance"].T))


@compiled
def _raise_flags(positions: Array, suits: Array, facts: Array) -> None:
    seats = len(facts)
    for at in range(len(positions)):
        inputs = positions[at]
        for seat in range(seats):
            for fact in range(FEATURES):
                facts[seat, at, fact * FEATURE_VALUES + inputs.features[seat, fact]] = True
        for suit in range(4):
            flags, length = suits[suit, :, at], inputs.length[suit]
            for seat in range(seats):
                flags[seat, LENGTH + length] = flags[seat, TURN + turn_group(seat, seats)] = True
            for place in range(length):
                owner, claim = int(inputs.owner[suit, place]), int(inputs.claim[suit, place])
                if claim != NOBODY:
                    _card(flags, claim, place, length, CLAIMED)
                if owner >= MIDDLE:
                    for seat in range(seats):
                        _card(flags, seat, place, length, LYING + owner - MIDDLE)
                    continue
                after, before = neighbours(owner, seats)
                _card(flags, owner, place, length, OWN)
                _card(flags, after, place, length, PREVIOUS)
                _card(flags, before, place, length, NEXT)


@inlined
def _card(flags: Array, seat: int, place: int, length: int, role: int) -> None:
    flags[seat, place * ROLES + role] = True
    flags[seat, FROM_TOP + (length - 1 - place) * ROLES + role] = True
