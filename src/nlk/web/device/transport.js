// The transport to the game on this device. transport/index.js loads it only when it is needed.

import { hasServer } from "../app/build.js";
import { h, set } from "../common/dom.js";
import { t } from "../common/words.js";
import { TransportError } from "../transport/errors.js";
import { textFile } from "../transport/files.js";
import { pause } from "../transport/pause.js";
import { DeviceConnection } from "./connection.js";
import { orderTable } from "./ordering.js";
import { runtime } from "./runtime.js";

/** A start that takes longer than this many milliseconds is shown. */
const NOTICEABLE = 800;
const RETRY_AFTER = 3000;
/** The rest between two slices of judging, in milliseconds, which keeps a phone cool. */
const BREATHER = 60;
/** More than any record has. The rest of a bigger file is not even read. */
const MOST_BYTES = 2 ** 21;

const bar = h("progress");
const starting = h("label", { class: "toast starting", role: "status" });
runtime.onProgress = (/** @type {number} */ share) => set(bar, { value: share < 1 ? share : null });

/**
 * Makes a request that someone waits for, and tells them if the worker has to start first.
 * @param {string} method
 * @param {unknown[]} args
 */
async function ask(method, ...args) {
  const timer = setTimeout(() => showStart("device.starting"), NOTICEABLE);
  try {
    while (!(await starts())) {
      clearTimeout(timer);
      showStart("app.failed.network");
      await pause(RETRY_AFTER);
    }
  } finally {
    clearTimeout(timer);
    starting.remove();
  }
  return runtime.call(method, ...args);
}

/** False if the download broke off, and no server can stand in: then all that helps is to wait. */
async function starts() {
  try {
    await runtime.start();
    return true;
  } catch (error) {
    if (hasServer || !(error instanceof TransportError)) throw error;
    return false;
  }
}

/** @param {string} key */
function showStart(key) {
  starting.replaceChildren(t(key), bar);
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(starting);
}

/** @type {GameTransport & Pick<Transport, "fragment">} */
export const deviceTransport = {
  async createTable(wanted) {
    // With a server, a failure here is the cue to use that instead, so it must be seen here.
    const ordered = !runtime.isUp && !hasServer && (await orderTable(wanted));
    return ordered || ask("createTable", wanted);
  },
  joinTable: (code, _key, listener) => new DeviceConnection(runtime, ask, code, listener),

  async uploadRecord(record, deal = 1) {
    const bytes = new Uint8Array(await record.slice(0, MOST_BYTES).arrayBuffer());
    return ask("uploadRecord", [...bytes], deal);
  },
  replay: (name) => ask("replay", name),
  review: (name, seat) => ask("review", name, seat ?? null),
  explore: (name, question) => ask("explore", name, question),
  record: async (name, format) => textFile(await ask("record", name, format)),
  fragment: (name) => ask("record", name, "link"),
  async judge(record, seat) {
    for (;;) {
      // Nobody waits for this, so the worker's start is not shown.
      const judgement = await runtime.call("judge", record, seat);
      if (judgement) return judgement;
      await pause(BREATHER);
    }
  },

  study: (position, moves, advise) => ask("study", position, moves, advise),
  studyRecord: async (position, moves, names) =>
    textFile(await ask("studyRecord", position, moves, names)),
  puzzles: () => ask("puzzles"),
  puzzle: (id) => ask("puzzle", id),
};
