"""Sets of cards, seats and moves as the bits of an int64.

Every set is signed and leaves the top bit clear: Numba turns uint64 mixed with int64 into floats.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from nlk.kernel.jit import Array, inlined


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


def bit_unpacker(width: int) -> Callable[[Array, int, int], None]:
    """Make ``unpack(row, start, bits)``, which writes ``width`` bits as bytes, in one store."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        flags = builder.bitcast(args[2], ir.VectorType(ir.IntType(1), 64))
        wide = builder.zext(flags, ir.VectorType(ir.IntType(8), 64))
        wanted = ir.VectorType(ir.IntType(32), width)(list(range(width)))
        value = builder.shuffle_vector(wide, wide, wanted)
        row = context.make_array(signature.args[0])(context, builder, args[0])
        place = builder.bitcast(builder.gep(row.data, [args[1]]), value.type.as_pointer())
        builder.store(value, place, align=1)
        return context.get_dummy_value()

    def typer(_context: Any, row: Any, _start: Any, _bits: Any) -> Any:
        return types.none(row, types.int64, types.int64), build

    unpack: Callable[[Array, int, int], None] = intrinsic(typer)
    return unpack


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
