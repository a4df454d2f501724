// Answers pickled calls on Pyodide, a line of base64 each. See on_pyodide.py, which starts it.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

import { loadEngine } from "../src/nlk/web/device/engine.js";

const folder = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(`${folder}/package/pyodide.mjs`).href);
const nodeAlone = process.memoryUsage.rss();
const pyodide = await loadPyodide({ stdout: console.error });
const engine = await loadEngine(readFileSync(`${folder}/engine.wasm`));
pyodide.unpackArchive(new Uint8Array(readFileSync(`${folder}/nlk.zip`)), "zip");
pyodide.registerJsModule("host", {
  engine,
  cpuSeconds: () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6,
  memory: () => [
    pyodide._module.HEAPU8.length,
    engine.memoryBytes,
    process.memoryUsage.rss() - nodeAlone,
  ],
});
const answer = pyodide.runPython(`
import base64, pickle, host

def answer(line):
    try:
        function, arguments = pickle.loads(base64.b64decode(line))
        start = host.cpuSeconds()
        outcome = function(*arguments), host.cpuSeconds() - start
    except Exception as error:
        outcome = error
    return base64.b64encode(pickle.dumps(outcome)).decode()

answer`);
for await (const line of createInterface({ input: process.stdin })) console.log(answer(line));
