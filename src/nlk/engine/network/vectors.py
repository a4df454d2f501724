"""Rows of 64 floats as one value, which LLVM keeps in the processor's vector registers.

Numba's own loops would load and store each sum at every step.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

WIDTH = 64

_ROW = ir.VectorType(ir.FloatType(), WIDTH)
_ZERO = _ROW([0.0] * WIDTH)
FUSED = ("contract",)


class RowType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Row")


row = RowType()
register_model(RowType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _ROW))


def vector_instruction(typer: Any) -> Any:
    return intrinsic(typer)


def row_address(context: Any, builder: Any, kinds: Any, args: Any) -> Any:
    """A pointer to ``array[index]``'s first row. ``kinds`` and ``args`` start with those two."""
    array = context.make_array(kinds[0])(context, builder, args[0])
    indexes = zip(cgutils.unpack_tuple(builder, args[1]), kinds[1], strict=True)
    where = [context.cast(builder, index, index_kind, types.intp) for index, index_kind in indexes]
    where += [cgutils.intp_t(0)] * (kinds[0].ndim - len(where))
    first = cgutils.get_item_pointer(context, builder, kinds[0], array, where)
    return builder.bitcast(first, _ROW.as_pointer())


@vector_instruction
def load(_typing: Any, array: Any, index: Any) -> Any:
    """``array[index]``, where the index is a tuple for all dimensions but the last."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(row_address(context, builder, signature.args, args), align=4, typ=_ROW)

    return row(array, index), build


@vector_instruction
def store(_typing: Any, array: Any, index: Any, _value: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], row_address(context, builder, signature.args, args), align=4)
        return context.get_dummy_value()

    return types.none(array, index, row), build


@vector_instruction
def zero(_typing: Any) -> Any:
    return row(), lambda *_: _ZERO


@vector_instruction
def relu(_typing: Any, _value: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", args[0], _ZERO), args[0], _ZERO)

    return row(row), build


@vector_instruction
def sum_lanes(_typing: Any, _value: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        value, size = args[0], WIDTH
        while size := size // 2:
            low, high = (pick_lanes(builder, value, range(at, at + size)) for at in (0, size))
            value = builder.fadd(low, high)
        return builder.extract_element(value, ir.IntType(32)(0))

    return types.float32(row), build


def pick_lanes(builder: Any, value: Any, places: Any) -> Any:
    return builder.shuffle_vector(
        value, value, ir.VectorType(ir.IntType(32), len(places))(list(places))
    )


def splat(builder: Any, number: Any, lanes: int) -> Any:
    """A vector with the same number in every lane."""
    return pick_lanes(
        builder, builder.insert_element(_ZERO, number, ir.IntType(32)(0)), [0] * lanes
    )


@vector_instruction
def _add(_typing: Any, _left: Any, _right: Any) -> Any:
    return row(row, row), lambda _c, builder, _s, args: builder.fadd(*args, flags=FUSED)


@vector_instruction
def _multiply(_typing: Any, _left: Any, right: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        factor = args[1] if right == row else splat(builder, args[1], WIDTH)
        return builder.fmul(args[0], factor, flags=FUSED)

    return row(row, row if right == row else types.float32), build


def _as_operator(operation: Any, instruction: Any) -> None:
    def choose(left, right):  # type: ignore[no-untyped-def]  # Numba compares the signatures.
        return (lambda left, right: instruction(left, right)) if left == row else None

    overload(operation, jit_options={"forceinline": True, "_nrt": False})(choose)


_as_operator(operator.add, _add)
_as_operator(operator.iadd, _add)
_as_operator(operator.mul, _multiply)
