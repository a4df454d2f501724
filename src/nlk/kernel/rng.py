"""Random numbers from an explicit state (SplitMix64), so that every run can be repeated."""

import numpy as np

from nlk.kernel.bits import count, nth
from nlk.kernel.jit import Array, inlined, zeros

_STEP = np.uint64(0x9E3779B97F4A7C15)
_MIX_1, _MIX_2 = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_27, _30, _32 = np.uint64(27), np.uint64(30), np.uint64(32)


def new_rng(seed: int) -> Array:
    rng = zeros(1, np.uint64)
    rng[0] = seed % 2**64
    return rng


@inlined
def random_below(rng: Array, bound: int) -> int:
    """A number from 0 to ``bound - 1``, where ``bound`` is under 2**31."""
    state = rng[0] + _STEP
    rng[0] = state
    state = (state ^ (state >> _30)) * _MIX_1
    state = (state ^ (state >> _27)) * _MIX_2
    return int(np.int64(state >> _32) * bound >> 32)


@inlined
def bernoulli(rng: Array, probability: float) -> bool:
    """True with this probability."""
    return random_below(rng, 1 << 30) < probability * (1 << 30)


@inlined
def random_member(rng: Array, bits: int) -> int:
    """A member of a set that is not empty, each with equal chance."""
    return nth(bits, random_below(rng, count(bits)))
