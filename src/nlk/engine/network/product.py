"""A row of activations times a matrix, which is where the network spends its time.

Most activations are zero, so only the others' weights are read.
"""

from typing import Any

from llvmlite import ir
from numba.core import cgutils

from nlk.engine.network.vectors import (
    FUSED,
    WIDTH,
    pick_lanes,
    row_address,
    splat,
    vector_instruction,
)
from nlk.kernel.jit import FOR_WEBASSEMBLY

_SET = ir.IntType(WIDTH)
_FLOAT = ir.FloatType()
_REGISTER = 4  # The floats in one of WebAssembly's registers.
# There a single row would fill all 16 of a PC's registers, and every sum would go through memory.
# So it takes the sums in pieces, with a loop for each. The order of each sum's terms is the same.
_PIECE = 8 * _REGISTER if FOR_WEBASSEMBLY else WIDTH


@vector_instruction
def add_product(_typing: Any, sums: Any, layer: Any, at: Any, matrix: Any, first: Any) -> Any:
    """``sums + relu(layer[at]) @ matrix[first:]``, where ``sums`` is a tuple of rows.

    The indexes are as for ``load``. From ``first`` on, the matrix has one row for each of the sums
    and each of the 64 activations, with an activation's rows together.
    """

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        activations = row_address(context, builder, signature.args[1:], args[1:])
        weights = row_address(context, builder, signature.args[3:], args[3:])
        units = _positive_lanes(builder, builder.load(activations, align=4))
        pieces = [
            cgutils.alloca_once_value(builder, pick_lanes(builder, row, range(low, low + _PIECE)))
            for row in cgutils.unpack_tuple(builder, args[0])
            for low in range(0, WIDTH, _PIECE)
        ]
        numbers = list(range(len(pieces)))
        for together in [[number] for number in numbers] if FOR_WEBASSEMBLY else [numbers]:
            _accumulate(builder, pieces, together, units, activations, weights)
        values, in_row = [builder.load(piece) for piece in pieces], WIDTH // _PIECE
        rows = [_join(builder, values[low : low + in_row]) for low in numbers[::in_row]]
        return context.make_tuple(builder, sums, rows)

    return sums(sums, layer, at, matrix, first), build


def _accumulate(
    builder: Any, pieces: list[Any], chosen: list[int], units: Any, activations: Any, weights: Any
) -> None:
    """A loop over the set ``units``, which adds to the chosen pieces."""
    activations = builder.bitcast(activations, _FLOAT.as_pointer())
    weights = builder.bitcast(weights, ir.VectorType(_FLOAT, _PIECE).as_pointer())
    left = cgutils.alloca_once_value(builder, units)
    test, body, done = (builder.append_basic_block() for _ in range(3))
    builder.branch(test)
    builder.position_at_end(test)
    units = builder.load(left)
    builder.cbranch(builder.icmp_unsigned("!=", units, _SET(0)), body, done)

    builder.position_at_end(body)
    unit = builder.cttz(units, cgutils.true_bit)
    factor = splat(builder, builder.load(builder.gep(activations, [unit], inbounds=True)), _PIECE)
    of_unit = builder.gep(weights, [builder.mul(unit, _SET(len(pieces)))], inbounds=True)
    for number in chosen:
        weight = builder.load(builder.gep(of_unit, [_SET(number)], inbounds=True), align=4)
        term = builder.fmul(weight, factor, flags=FUSED)
        builder.store(builder.fadd(builder.load(pieces[number]), term, flags=FUSED), pieces[number])
    builder.store(builder.and_(units, builder.sub(units, _SET(1))), left)
    builder.branch(test)
    builder.position_at_end(done)


def _positive_lanes(builder: Any, row: Any) -> Any:
    """The set of lanes that hold more than zero."""
    if not FOR_WEBASSEMBLY:
        return _positive_bits(builder, row)
    # LLVM's WebAssembly back end aborts on a whole row, so go one register at a time. The empty
    # assembly keeps the optimiser from joining the steps again.
    lanes, word = _SET(0), ir.IntType(32)
    for low in range(0, WIDTH, _REGISTER):
        bits = _positive_bits(builder, pick_lanes(builder, row, range(low, low + _REGISTER)))
        bits = builder.asm(
            ir.FunctionType(word, [word]), "", "=r,0", [builder.zext(bits, word)], False
        )
        lanes = builder.or_(lanes, builder.shl(builder.zext(bits, _SET), _SET(low)))
    return lanes


def _positive_bits(builder: Any, vector: Any) -> Any:
    count = vector.type.count
    flags = builder.fcmp_ordered(">", vector, vector.type([0.0] * count))
    return builder.bitcast(flags, ir.IntType(count))


def _join(builder: Any, vectors: list[Any]) -> Any:
    if len(vectors) == 1:
        return vectors[0]
    half = len(vectors) // 2
    low, high = _join(builder, vectors[:half]), _join(builder, vectors[half:])
    count = 2 * low.type.count
    return builder.shuffle_vector(
        low, high, ir.VectorType(ir.IntType(32), count)(list(range(count)))
    )
