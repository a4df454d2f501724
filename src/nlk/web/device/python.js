// Starts Python with nlk loaded. Every page starts it anew, so the first start of a build leaves a
// snapshot of its memory, from which later ones take a fraction of the time.

import { runtimeUrl } from "../app/build.js";
import { startPyodide } from "../app/pyodide.js";

// Apps under other paths of this host share the caches. `runtimeUrl` has the build's id in it.
const CACHE = `nlk.1.snapshot ${new URL("../..", runtimeUrl).pathname}`;
const SNAPSHOT = `${runtimeUrl}snapshot`;

/** @returns {Promise<Response | undefined>} This build's snapshot, if there is one. */
export async function findSnapshot() {
  try {
    return await caches.match(SNAPSHOT, { cacheName: CACHE });
  } catch {
    return undefined;
  }
}

/** Whether there was one. It takes more room than thousands of deals, and is only for speed. */
export function dropSnapshot() {
  return globalThis.caches?.delete(CACHE).catch(() => false);
}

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
    await dropSnapshot();
    await (await caches.open(CACHE)).put(SNAPSHOT, new Response(pyodide.makeMemorySnapshot()));
  } catch (error) {
    console.warn("No snapshot was kept, so the next start is as slow as this one.", error);
  }
  return pyodide;
}
