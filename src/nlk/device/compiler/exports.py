"""The module's outside: its memory, its network, and the functions that JavaScript calls.

Each struct is a static variable, laid out as NumPy says, so no caller knows an address or an offset
but the mailbox's. Every export takes and returns doubles, which are JavaScript's own numbers.
"""

import inspect
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir

from nlk.engine.entry_points import ENTRY_POINTS, MAILBOX, STRUCTS
from nlk.engine.network.forward import NETWORK, build_network, sum_card_rows
from nlk.engine.network.layout import ARRAYS
from nlk.engine.network.weights import load_weights
from nlk.engine.search.evaluator import EVALUATOR

_BYTE, _I32, _I64, _DOUBLE = ir.IntType(8), ir.IntType(32), ir.IntType(64), ir.DoubleType()
_POINTER = _BYTE.as_pointer()
_TRAP = ir.FunctionType(ir.VoidType(), [])
# What a Numba function returns if it raised nothing: with a result, and with None.
_OK, _NONE = _I32(0), _I32(-2)


class Exports:
    """Builds the LLVM module that wraps the entry points.

    Attributes:
        module: The wrappers and the static variables.
        names: The names of the exported functions.
        libraries: Numba's compiled code that they call, which is still to be linked in.
    """

    def __init__(self) -> None:
        self.module = ir.Module("engine")
        self.names: set[str] = set()
        self.libraries: list[Any] = []
        self._structs = {
            name: self._variable(name, layout.itemsize)
            for name, layout in STRUCTS.items()
            if name != "solver"
        }
        self._structs["solver"] = _at(self._structs["evaluator"], _offset(EVALUATOR, "solver"))
        for name, function in ENTRY_POINTS.items():
            self._export_entry_point(name, function)
        for box in ("inbox", "outbox"):
            self._export_box(box)
        self._export_network()
        self._export("network_digest").ret(_DOUBLE(load_weights().digest))

    def _export_entry_point(self, name: str, function: Callable[..., Any]) -> None:
        parameters = inspect.signature(function).parameters.values()
        structs = [parameter.name for parameter in parameters if parameter.name in STRUCTS]
        numbers = list(parameters)[len(structs) :]
        builder = self._export(name, len(numbers))
        arguments = [(numba.from_dtype(STRUCTS[s]), self._structs[s]) for s in structs]
        for parameter, value in zip(numbers, builder.function.args, strict=True):
            if parameter.annotation is float:
                arguments.append((numba.float64, value))
            else:
                arguments.append((numba.int64, builder.fptosi(value, _I64)))
        builder.ret(builder.sitofp(self._call(builder, function, arguments), _DOUBLE))

    def _export_box(self, box: str) -> None:
        builder = self._export(f"{box}_at")
        address = _at(self._structs["mailbox"], _offset(MAILBOX, box))
        builder.ret(builder.uitofp(builder.ptrtoint(address, _I32), _DOUBLE))
        builder = self._export(f"{box}_size")
        builder.ret(_DOUBLE(MAILBOX[box].itemsize))

    def _export_network(self) -> None:
        """``load_network`` copies the weights in, and derives the rest, to halve the download."""
        copy = self.module.declare_intrinsic("llvm.memcpy", [_POINTER, _POINTER, _I32])
        builder = self._export("load_network")
        for phase, weights in enumerate(build_network(load_weights())):
            start = _offset(EVALUATOR, "network") + phase * NETWORK.itemsize
            network = _at(self._structs["evaluator"], start)
            for name in (*ARRAYS, "depth"):
                data = bytearray(weights[name].tobytes().rstrip(b"\0"))  # Less the unused rounds.
                source = self._variable(f"{name}_{phase}", len(data), data)
                target = _at(network, _offset(NETWORK, name))
                builder.call(copy, [target, source, _I32(len(data)), ir.IntType(1)(0)])
            self._call(builder, sum_card_rows, [(numba.from_dtype(NETWORK), network)])
        builder.ret(_DOUBLE(0))

    def _export(self, name: str, numbers: int = 0) -> Any:
        """Begin an exported function of so many numbers, and return its builder."""
        function = ir.Function(self.module, ir.FunctionType(_DOUBLE, [_DOUBLE] * numbers), name)
        self.names.add(name)
        return ir.IRBuilder(function.append_basic_block())

    def _call(self, builder: Any, function: Any, arguments: list[tuple[Any, Any]]) -> Any:
        """Call a Numba function with (type, value) pairs, and trap if it raises.

        It returns a status, and first takes two pointers: for its result and for an exception.
        """
        kinds, values = zip(*arguments, strict=True)
        function.compile(kinds)
        compiled = function.overloads[kinds]
        name = compiled.fndesc.llvm_func_name
        if name not in self.module.globals:
            kind = ir.FunctionType(_I32, [_POINTER, _POINTER, *(value.type for value in values)])
            ir.Function(self.module, kind, name)
            self.libraries.append(compiled.library)
        result, exception = builder.alloca(_I64), builder.alloca(_I64)
        builder.store(_I64(0), result)  # A bool fills only its lowest byte.
        pointers = (builder.bitcast(slot, _POINTER) for slot in (result, exception))
        status = builder.call(self.module.globals[name], [*pointers, *values])
        failed = builder.and_(*(builder.icmp_signed("!=", status, fine) for fine in (_OK, _NONE)))
        with builder.if_then(failed, likely=False):
            builder.call(self.module.declare_intrinsic("llvm.trap", (), _TRAP), [])
        return builder.load(result)

    def _variable(self, name: str, size: int, data: bytearray | None = None) -> Any:
        """A pointer to static memory. Zeros, the default, take no room in the file."""
        variable = ir.GlobalVariable(self.module, ir.ArrayType(_BYTE, size), name)
        variable.initializer, variable.align = variable.value_type(data), 64
        return variable.bitcast(_POINTER)


def _offset(layout: np.dtype[np.void], field: str) -> int:
    assert layout.fields
    return layout.fields[field][1]


def _at(pointer: Any, offset: int) -> Any:
    return pointer.gep([_I32(offset)])
