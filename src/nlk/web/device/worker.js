// The worker: Python with nlk.device.host, which answers the page. runtime.js is its other end.

import { runtimeUrl } from "../app/build.js";
import { changes, database } from "./database.js";
import { loadEngine } from "./engine.js";
import { restorePython, startPython } from "./python.js";
import { dropSnapshot, findSnapshot } from "./snapshot.js";

/** @param {unknown} message */
const post = (message) => postMessage(message);

start().catch((error) => post({ stage: "failed", reason: String(error) }));

async function start() {
  const snapshot = self.name === "afresh" ? undefined : await findSnapshot();
  if (snapshot) post({ stage: "restoring" });
  const pyodide = await (snapshot ? restorePython(snapshot) : startPython());

  /** @type {Promise<boolean> | undefined} */
  let attached;
  const startEngine = async () => {
    const works = await (attached ??= attachEngine(pyodide));
    if (!works) attached = undefined; // The file may only have failed to arrive.
    return works;
  };
  const host = pyodide.pyimport("nlk.device.host").Host(roomyDatabase, post, startEngine);
  const { receive } = host;
  onmessage = ({ data }) => receive(data);
  changes.onmessage = ({ data }) => post({ changed: data });
  post({ stage: "ready" });
}

/** @param {string} request If the store is full, the snapshot makes room for it. */
async function roomyDatabase(request) {
  let answer = await database(request);
  if (answer.failure === "store_full" && (await dropSnapshot())) answer = await database(request);
  return JSON.stringify(answer);
}

/**
 * @param {Awaited<ReturnType<typeof startPython>>} pyodide
 * @returns {Promise<boolean>} Whether the engine works.
 */
async function attachEngine(pyodide) {
  try {
    const response = await fetch(`${runtimeUrl}engine.wasm`);
    pyodide.pyimport("nlk.engine").use_webassembly(await loadEngine(await response.arrayBuffer()));
    return true;
  } catch (error) {
    console.warn("The engine did not start.", error);
    return false;
  }
}
