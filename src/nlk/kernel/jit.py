"""The decorators that all compiled code uses, and the memory that it works on."""

import os
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import DTypeLike, NDArray

from nlk.kernel.cache import cache_folder
from nlk.kernel.checked_cache import CheckedCache

F = TypeVar("F", bound=Callable[..., Any])
Array = NDArray[Any]
# One element of a structured array. Compiled code sees it as a pointer to a C struct.
Struct = Any

# Set only in the process in which `nlk.device.compiler` takes Numba's IR for WebAssembly.
FOR_WEBASSEMBLY = os.environ.get("NLK_TARGET") == "wasm"

# Without Numba's runtime nothing is reference-counted, and an allocation does not compile.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def inlined(function: F) -> F:
    """A small helper, which only compiled code may call."""
    return _jit(function, inline=True, no_cpython_wrapper=True)


def internal(function: F) -> F:
    """A larger function, which only compiled code may call."""
    return _jit(function, no_cpython_wrapper=True)


def compiled(function: F) -> F:
    """A function that Python may call too. It runs without the GIL and is cached on disk."""
    if FOR_WEBASSEMBLY:
        return _jit(function)  # Numba has no IR for a function that came from its cache.
    dispatcher: Any = _jit(function, nogil=True)
    if folder := cache_folder():
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            dispatcher._cache = CheckedCache(function)  # What `cache=True` does, with checksums.
        finally:
            numba.config.CACHE_DIR = theirs
    return cast(F, dispatcher)


def _jit(function: F, inline: bool = False, **options: bool) -> F:
    """Compile with every integer argument widened to int64.

    Otherwise Numba compiles the function again for each literal and integer type passed to it.
    """
    # Left unset, forceinline is inherited from whichever caller is compiled first.
    dispatcher: Any = numba.njit(**_OPTIONS, forceinline=inline, **options)(function)
    template_for = dispatcher.get_call_template

    def with_int64(arguments: Any, keywords: Any) -> Any:
        widened = (types.int64 if isinstance(a, types.Integer) else a for a in arguments)
        return template_for(tuple(widened), keywords)

    dispatcher.get_call_template = with_int64
    return cast(F, dispatcher)


@intrinsic  # type: ignore[untyped-decorator]
def _copy(_typing: Any, source: Any, target: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        if FOR_WEBASSEMBLY:  # There memcpy is a call out of the module, which a board is not worth.
            whole = ir.VectorType(ir.IntType(8), source.size).as_pointer()
            content = builder.load(builder.bitcast(args[0], whole), align=1)
            builder.store(content, builder.bitcast(args[1], whole), align=1)
        else:
            cgutils.raw_memcpy(builder, args[1], args[0], cgutils.intp_t(source.size), 1)
        return context.get_dummy_value()

    return (types.none(source, target), build) if source == target else None


# `copy(source, target)` for structs. An assignment would copy byte by byte, and compile slowly.
copy: Callable[[Struct, Struct], None] = cast(Any, _copy)


@intrinsic  # type: ignore[untyped-decorator]
def _wipe(_typing: Any, target: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        cgutils.memset(builder, args[0], cgutils.intp_t(target.size), 0)
        return context.get_dummy_value()

    return types.none(target), build


# `wipe(target)` fills a struct with zeros.
wipe: Callable[[Struct], None] = cast(Any, _wipe)


def new(dtype: DTypeLike) -> Struct:
    """A struct of zeros. Pass one struct, not a tuple of arrays: that compiles far faster."""
    return zeros(1, dtype)[0]


def struct(**fields: Any) -> np.dtype[np.void]:
    """A struct's layout. A field is a type, or a tuple of a type and its dimensions."""
    layout = [
        (name, kind[0], kind[1:]) if isinstance(kind, tuple) else (name, kind)
        for name, kind in fields.items()
    ]
    return np.dtype(layout, align=True)


def zeros(count: int, dtype: DTypeLike) -> Array:
    """Zeros that start on a cache line, for vector loads and so that threads share none."""
    size = count * np.dtype(dtype).itemsize
    memory = np.zeros(size + 128, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + size].view(dtype)
