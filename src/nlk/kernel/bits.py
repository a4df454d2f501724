"""Sets of cards, seats and moves as the bits of an int64.

Every set is signed and leaves the top bit clear: Numba turns uint64 mixed with int64 into floats.
"""

from typing import TYPE_CHECKING, Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from nlk.kernel.jit import inlined


def _instruction(build: Any) -> Any:
    def typer(_context: Any, _bits: Any) -> Any:
        return types.int64(types.int64), lambda _c, builder, _s, args: build(builder, args[0])

    return intrinsic(typer)


if TYPE_CHECKING:

    def count(bits: int) -> int:
        """The number of members (population count)."""

    def lowest(bits: int) -> int:
        """The lowest member of a set that is not empty (count of trailing zeros)."""

    def highest(bits: int) -> int:
        """The highest member of a set that is not empty."""

else:
    _NEVER_EMPTY = ir.IntType(1)(1)
    count = _instruction(lambda b, bits: b.ctpop(bits))
    lowest = _instruction(lambda b, bits: b.cttz(bits, _NEVER_EMPTY))
    highest = _instruction(lambda b, bits: b.xor(b.ctlz(bits, _NEVER_EMPTY), bits.type(63)))


@inlined
def nth(bits: int, n: int) -> int:
    """The ``n``-th member from the bottom, counting from 0."""
    # Most sets of moves are small, and a branch on a random n would be mispredicted.
    bits &= bits - (n > 0)
    bits &= bits - (n > 1)
    bits &= bits - (n > 2)
    for _ in range(3, n):
        bits &= bits - 1
    return lowest(bits)


@inlined
def first_from(bits: int, start: int) -> int:
    """The first member at or after ``start``, or the lowest if there is none."""
    later = bits & (-1 << start)
    return lowest(later if later else bits)
