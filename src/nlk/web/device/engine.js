/**
 * The engine's WebAssembly module, in the form that Python's `nlk.engine` takes:
 *
 *     const engine = await loadEngine(await (await fetch(url)).arrayBuffer());
 *     pyodide.pyimport("nlk.engine").use_webassembly(engine);
 *
 * That may come at any time, but only after a snapshot of Pyodide's memory was made or restored.
 */

/**
 * @typedef {object} Engine
 * @property {Record<string, (...numbers: number[]) => number>} functions The entry points.
 * @property {(bytes: number) => Uint8Array} inbox The start of what Python writes for them.
 * @property {(bytes: number) => Uint8Array} outbox The start of what they write for Python.
 * @property {number} memoryBytes All the memory that it will ever have.
 */

/**
 * @param {BufferSource} bytes The content of engine.wasm.
 * @returns {Promise<Engine>} Rejects in a browser whose WebAssembly has no SIMD.
 */
export async function loadEngine(bytes) {
  const { instance } = await WebAssembly.instantiate(bytes);
  const { memory, ...rest } = instance.exports;
  const functions = /** @type {Engine["functions"]} */ (rest);
  const { buffer } = /** @type {WebAssembly.Memory} */ (memory);
  /** @param {string} name */
  const box = (name) => {
    const whole = new Uint8Array(buffer, functions[`${name}_at`](), functions[`${name}_size`]());
    return (/** @type {number} */ length) => whole.subarray(0, length);
  };
  functions.load_network();
  return { functions, inbox: box("inbox"), outbox: box("outbox"), memoryBytes: buffer.byteLength };
}
