"""The softmax's ``exp``. WebAssembly has none, and each browser's would round in its own way."""

import math
from collections.abc import Callable

import numpy as np

from nlk.kernel.jit import FOR_WEBASSEMBLY, inlined

_HALVINGS = 8
_TAYLOR = tuple(1 / math.factorial(power) for power in range(9, -1, -1))


@inlined
def portable_exp(x: float) -> float:
    """``exp(x)`` as a float32, for ``x`` within ±60, by multiplying and adding alone."""
    small, result = x / 2.0**_HALVINGS, 0.0
    for coefficient in _TAYLOR:
        result = result * small + coefficient
    for _ in range(_HALVINGS):
        result *= result
    return np.float32(result)  # type: ignore[return-value]


exp: Callable[..., float] = portable_exp if FOR_WEBASSEMBLY else math.exp
