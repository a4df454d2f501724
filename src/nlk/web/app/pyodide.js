// Starts the build's Pyodide in a worker, whatever the host makes of its files.

import { runtimeUrl } from "./build.js";

const indexURL = `${runtimeUrl}pyodide/`;
const WASM = `${indexURL}pyodide.asm.wasm`;

/**
 * @param {Record<string, unknown>} [options] As `loadPyodide` takes them.
 * @returns {Promise<any>} Pyodide's API.
 */
export async function startPyodide(options = {}) {
  const [{ loadPyodide }, { default: createPyodideModule }, wasm] = await Promise.all([
    import(`${indexURL}pyodide.js`),
    import(`${indexURL}pyodide.asm.js`),
    fetchWasm(),
  ]);
  // Pyodide has no option for its WebAssembly, so it finds ours where it would fetch its own.
  const { fetch: ownFetch } = globalThis;
  globalThis.fetch = async (url, init) => (String(url) === WASM ? wasm : ownFetch(url, init));
  try {
    const packageBaseUrl = indexURL;
    return await loadPyodide({ indexURL, packageBaseUrl, createPyodideModule, ...options });
  } finally {
    globalThis.fetch = ownFetch;
  }
}

/** A build has it compressed, and we give it its type, since a host may do neither. */
async function fetchWasm() {
  const response = await fetch(`${WASM}.packed`);
  if (!response.ok || !response.body) throw new Error(`${response.url}: ${response.status}`);
  const unpacked = response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
}
