"""From Numba's LLVM IR to a WebAssembly object file. ``engine_module`` runs this as a program."""

import sys
from pathlib import Path
from typing import Any

from llvmlite import binding as llvm

from nlk.device.compiler.exports import Exports

_TRIPLE = "wasm32-unknown-unknown"
# Every browser that has SIMD has the others too. Relaxed SIMD rounds differently on each machine.
_FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext"


def compile_object() -> bytes:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(_TRIPLE)
    machine = target.create_target_machine(cpu="mvp", features=_FEATURES, opt=3, reloc="static")
    exports = Exports()
    module = _parse(str(exports.module), machine)
    for library in exports.libraries:
        module.link_in(_parse(library.get_llvm_str(), machine))
    # What is internal can be inlined and dropped, and WebAssembly has no common symbols.
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name not in exports.names:
            symbol.linkage = "internal"
    module.verify()
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    code: bytes = machine.emit_object(module)
    return code


def _parse(text: str, machine: Any) -> Any:
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    return module


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(compile_object())
