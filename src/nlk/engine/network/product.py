"""A row of activations times a matrix, which is where the network spends its time.

Most activations are zero, so only the others' weights are read.
"""

import math
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from nlk.engine.network.bfloat import STORED_ROW, load_floats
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
_FLOAT, _WORD = ir.FloatType(), ir.IntType(32)
_REGISTER = 4  # The floats in one of WebAssembly's registers.
# Native code keeps the sums in registers. In WebAssembly one row would fill them all, so the sums
# stay in memory, and each piece gets several activations' terms for one load and store.
# Either way a sum's terms come in the same order.
_PIECE, _UNITS_AT_ONCE = (_REGISTER, 3) if FOR_WEBASSEMBLY else (WIDTH, 1)


@vector_instruction
def add_product(_typing: Any, sums: Any, layer: Any, at: Any, matrix: Any, which: Any) -> Any:
    """``sums + relu(layer[at]) @ matrix[which]``, where ``sums`` is a tuple of rows.

    The indexes are tuples. ``layer[at]`` is one or more rows of activations, and ``matrix[which]``
    has as many rows for each activation as there are sums.
    """

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        activations = row_address(context, builder, signature.args[1:], args[1:])
        weights = row_address(context, builder, signature.args[3:], args[3:])
        weights = builder.bitcast(weights, STORED_ROW.as_pointer())
        totals = cgutils.alloca_once(builder, args[0].type)
        builder.store(args[0], totals)
        rows = math.prod(layer.shape[len(at) : -1])
        with cgutils.for_range(builder, _SET(rows)) as loop:
            first = builder.mul(loop.index, _SET(WIDTH * len(sums)))
            row, block = builder.gep(activations, [loop.index]), builder.gep(weights, [first])
            _accumulate(builder, totals, len(sums) * WIDTH // _PIECE, row, block)
        return builder.load(totals)

    return sums(sums, layer, at, matrix, which), build


def _accumulate(builder: Any, totals: Any, pieces: int, row: Any, weights: Any) -> None:
    """Emit the loop over one row's positive activations. Each has ``pieces`` of weights."""
    left = cgutils.alloca_once_value(builder, _positive_lanes(builder, builder.load(row, align=4)))
    piece_pointer = ir.VectorType(_FLOAT, _PIECE).as_pointer()
    totals = builder.bitcast(totals, piece_pointer)
    if FOR_WEBASSEMBLY:
        weights = builder.bitcast(weights, piece_pointer)
    test, body, done = (builder.append_basic_block() for _ in range(3))
    builder.branch(test)
    builder.position_at_end(test)
    builder.cbranch(cgutils.is_not_null(builder, builder.load(left)), body, done)

    builder.position_at_end(body)
    totals, terms = _hidden(builder, totals), []  # Else LLVM would keep a copy in variables.
    for _ in range(_UNITS_AT_ONCE):
        unit, factor = _next_unit(builder, left, row)
        of_unit = builder.gep(weights, [builder.mul(unit, _SET(pieces))], inbounds=True)
        terms.append((of_unit, splat(builder, factor, _PIECE)))
    for piece in map(_SET, range(pieces)):
        place = builder.gep(totals, [piece], inbounds=True)
        total = builder.load(place)
        for of_unit, factor in terms:
            weight = load_floats(builder, builder.gep(of_unit, [piece], inbounds=True))
            total = builder.fadd(total, builder.fmul(weight, factor, flags=FUSED), flags=FUSED)
        builder.store(total, place)
    builder.branch(test)
    builder.position_at_end(done)


def _next_unit(builder: Any, left: Any, row: Any) -> tuple[Any, Any]:
    """Take the lowest unit out of a set, with its activation. An empty set gives unit 0, and 0."""
    units = builder.load(left)
    builder.store(builder.and_(units, builder.sub(units, _SET(1))), left)
    unit = builder.and_(builder.cttz(units, cgutils.false_bit), _SET(WIDTH - 1))
    activation = builder.load(builder.gep(builder.bitcast(row, _FLOAT.as_pointer()), [unit]))
    # A product, as V8 would turn a choice between two floats into a branch.
    is_real = _hidden(builder, builder.zext(cgutils.is_not_null(builder, units), _WORD))
    return unit, builder.fmul(activation, builder.sitofp(is_real, _FLOAT))


def _positive_lanes(builder: Any, row: Any) -> Any:
    """The set of lanes that hold more than zero."""
    if not FOR_WEBASSEMBLY:
        return _positive_bits(builder, row)
    # LLVM's WebAssembly back end aborts on a whole row, so go one register at a time, and hide
    # each step's bits, lest the optimiser join the steps again.
    lanes = _SET(0)
    for low in range(0, WIDTH, _REGISTER):
        bits = _positive_bits(builder, pick_lanes(builder, row, range(low, low + _REGISTER)))
        bits = _hidden(builder, builder.zext(bits, _WORD))
        lanes = builder.or_(lanes, builder.shl(builder.zext(bits, _SET), _SET(low)))
    return lanes


def _positive_bits(builder: Any, vector: Any) -> Any:
    count = vector.type.count
    flags = builder.fcmp_ordered(">", vector, vector.type([0.0] * count))
    return builder.bitcast(flags, ir.IntType(count))


def _hidden(builder: Any, value: Any) -> Any:
    """The same value. For WebAssembly, empty assembly hides from the optimiser what it is."""
    if not FOR_WEBASSEMBLY:
        return value
    return builder.asm(ir.FunctionType(value.type, [value.type]), "", "=r,0", [value], True)
