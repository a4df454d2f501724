// Asked before anything is downloaded.

// A module of one function, which returns a vector: (func (result v128) (i8x16.splat (i32.const 0)))
const WITH_SIMD = "0061736d010000000105016000017b030201000a080106004100fd0f0b";

/** Whether this browser has all that Pyodide and the engine need. */
export function isSupported() {
  const needed = ["WebAssembly", "Worker", "BroadcastChannel", "DecompressionStream"];
  const bytes = Uint8Array.from(WITH_SIMD.match(/../g) ?? [], (byte) => parseInt(byte, 16));
  return needed.every((name) => name in globalThis) && WebAssembly.validate(bytes);
}
