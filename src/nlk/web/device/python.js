// Starts Python with nlk loaded. Every page starts it anew, so the first start of a build leaves a
// snapshot of its memory, from which later ones take a fraction of the time.

import { runtimeUrl } from "../app/build.js";
import { startPyodide } from "../app/pyodide.js";
import { keepSnapshot } from "./snapshot.js";

/** @param {Response} snapshot */
export function restorePython(snapshot) {
  return startPyodide({ _loadSnapshot: snapshot.arrayBuffer() });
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
    await keepSnapshot(pyodide.makeMemorySnapshot());
  } catch (error) {
    console.warn("No snapshot was kept, so the next start is as slow as this one.", error);
  }
  return pyodide;
}
