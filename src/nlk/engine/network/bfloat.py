"""The matrices' weights as bfloat16, which is the upper half of a float32.

The products wait for memory, not for arithmetic, so half the bytes take about half the time.
WebAssembly is the other way round, and keeps the same rounded numbers as whole floats.
"""

from typing import Any

import numpy as np
from llvmlite import ir

from nlk.engine.network.vectors import WIDTH
from nlk.kernel.jit import FOR_WEBASSEMBLY, Array

_HALF, _UPPER = WIDTH // 2, 0xFFFF0000
_WORDS, _FLOATS = (ir.VectorType(kind, _HALF) for kind in (ir.IntType(32), ir.FloatType()))

# The words in a row of a matrix, and their type to LLVM.
ROW_WORDS = WIDTH if FOR_WEBASSEMBLY else _HALF
STORED_ROW = ir.VectorType(ir.IntType(32), ROW_WORDS)


def rounded(weights: Array) -> Array:
    """Each float32 at the nearest bfloat16."""
    words: Array = (weights.view(np.uint32) + np.uint32(0x8000)) & np.uint32(_UPPER)
    return words.view(np.float32)


def packed(matrix: Array) -> Array:
    """The matrix's rows as words. Each holds a weight from either half of its row."""
    words = rounded(matrix).view(np.uint32).reshape(-1, WIDTH)
    return words if FOR_WEBASSEMBLY else words[:, :_HALF] >> 16 | words[:, _HALF:]


def load_floats(builder: Any, address: Any) -> Any:
    """Emit the load of a vector of floats: in WebAssembly of any length, and else a whole row."""
    if FOR_WEBASSEMBLY:
        return builder.load(address, align=4)
    words = builder.load(address, align=4)
    halves = builder.shl(words, _WORDS([16] * _HALF)), builder.and_(words, _WORDS([_UPPER] * _HALF))
    lanes = ir.VectorType(ir.IntType(32), WIDTH)(list(range(WIDTH)))
    return builder.shuffle_vector(*(builder.bitcast(half, _FLOATS) for half in halves), lanes)
