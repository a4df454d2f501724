"""Two ways for a hot loop to keep its data near: on the stack, or fetched ahead of time."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from nlk.kernel.jit import Array, Struct


@intrinsic  # type: ignore[untyped-decorator]
def _on_stack(_typing: Any, source: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        local = cgutils.alloca_once(builder, context.get_data_type(source))
        local.align = 16
        cgutils.raw_memcpy(builder, local, args[0], cgutils.intp_t(source.size), 1)
        return local

    return source(source), build


# `on_stack(source)` is a copy of a struct that lasts until the caller returns. No other argument
# can overlap it, so the compiler may keep its fields in registers.
on_stack: Callable[[Struct], Struct] = cast(Any, _on_stack)


@intrinsic  # type: ignore[untyped-decorator]
def _prefetch(_typing: Any, array: Any, _index: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        item = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        for_writing, into_every_cache, as_data = map(cgutils.int32_t, (1, 3, 1))
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        call = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        address = builder.bitcast(item, cgutils.voidptr_t)
        builder.call(call, [address, for_writing, into_every_cache, as_data])
        return context.get_dummy_value()

    return types.none(array, types.int64), build


# `prefetch(array, index)` asks the processor to bring an item into its cache, and does not wait.
prefetch: Callable[[Array, int], None] = cast(Any, _prefetch)
