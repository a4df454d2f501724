"""Between sets of bits and rows of bytes, by vector instructions.

They use a fixed number of bytes, and check no bounds: the caller sees that those are there.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from nlk.kernel.jit import Array

_BYTE = ir.IntType(8)


def _address(context: Any, builder: Any, kind: Any, row: Any, start: Any, vector: Any) -> Any:
    first = context.make_array(kind)(context, builder, row).data
    return builder.bitcast(builder.gep(first, [start]), vector.as_pointer())


def bit_unpacker(width: int) -> Callable[[Array, int, int], None]:
    """Make ``unpack(row, start, bits)``, which writes ``width`` bits, 32 to 64, as bytes."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        row, start, bits = args
        # Two whole vectors that overlap are quicker than one of an odd length.
        for skipped in map(bits.type, (0, width - 32)):
            part = builder.trunc(builder.lshr(bits, skipped), ir.IntType(32))
            flags = builder.bitcast(part, ir.VectorType(ir.IntType(1), 32))
            value = builder.zext(flags, ir.VectorType(_BYTE, 32))
            at = builder.add(start, skipped)
            place = _address(context, builder, signature.args[0], row, at, value.type)
            builder.store(value, place, align=1)
        return context.get_dummy_value()

    def typer(_context: Any, row: Any, _start: Any, _bits: Any) -> Any:
        return types.none(row, types.int64, types.int64), build

    unpack: Callable[[Array, int, int], None] = intrinsic(typer)
    return unpack


@intrinsic  # type: ignore[untyped-decorator]
def _places_of_rank(_typing: Any, cards: Any, _rank: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        row, rank = args
        vector = ir.VectorType(_BYTE, 16)
        place = _address(context, builder, cards, row, rank.type(0), vector)
        ranks = builder.lshr(builder.load(place, align=1), vector([2] * 16))
        first = builder.insert_element(vector(None), builder.trunc(rank, _BYTE), rank.type(0))
        wanted = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), 16)([0] * 16))
        same = builder.icmp_unsigned("==", ranks, wanted)
        return builder.zext(builder.bitcast(same, ir.IntType(16)), rank.type)

    return types.int64(cards, types.int64), build


# `places_of_rank(cards, rank)` is the set of places, among the first 16, whose card has this rank.
places_of_rank: Callable[[Array, int], int] = cast(Any, _places_of_rank)
