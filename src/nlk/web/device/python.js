// Starts Python with nlk loaded. Every page starts it anew, so the first start of a build leaves a
// snapshot of its memory, from which later ones take a fraction of the time.

import { runtimeUrl } from "../app/build.js";
import { startPyodide } from "../app/pyodide.js";
import { keepSnapshot } from "./snapshot.js";

/** @param {Response} snapshot */
export async function restorePython(snapshot) {
  const memory = snapshot.arrayBuffer();
  const pyodide = await startPyodide({ _loadSnapshot: memory });
  release(await memory); // Pyodide has copied it, but would hold on to it for good.
  return pyodide;
}

/** The slow way, which replaces any snapshot with a new one. */
export async function startPython() {
  const [pyodide, archive] = await Promise.all([
    startPyodide({ _makeSnapshot: true }),
    fetch(`${runtimeUrl}nlk.zip`).then((response) => response.arrayBuffer()),
  ]);
  pyodide.unpackArchive(archive, "zip");
  pyodide.runPython("import nlk.device.preload; nlk.device.preload.preload()");
  try {
    const memory = pyodide.makeMemorySnapshot();
    await keepSnapshot(memory).finally(() => release(memory.buffer));
  } catch (error) {
    console.warn("No snapshot was kept, so the next start is as slow as this one.", error);
  }
  return pyodide;
}

/**
 * Empties a buffer for all who hold it. An older browser frees it only at its next collection.
 * @param {ArrayBuffer & {transfer?: (length: number) => unknown}} buffer
 */
function release(buffer) {
  if (buffer.transfer) buffer.transfer(0);
  else structuredClone(buffer, { transfer: [buffer] });
}
