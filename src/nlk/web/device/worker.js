// The worker: Python with nlk.device.host, which answers the page. runtime.js is its other end.

import { changes, database } from "./database.js";
import { findSnapshot, restorePython, startPython } from "./python.js";

/** @param {unknown} message */
const post = (message) => postMessage(message);

start().catch((error) => post({ stage: "failed", reason: String(error) }));

async function start() {
  const snapshot = self.name === "afresh" ? undefined : await findSnapshot();
  if (snapshot) post({ stage: "restoring" });
  const pyodide = await (snapshot ? restorePython(snapshot) : startPython());

  const loadEngine = async () => false;
  const host = pyodide.pyimport("nlk.device.host").Host(database, post, loadEngine);
  const { receive } = host;
  onmessage = ({ data }) => receive(data);
  changes.onmessage = ({ data }) => post({ changed: data });
  post({ stage: "ready" });
}
