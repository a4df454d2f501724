// The transport that every page uses. transport.d.ts says what it offers. A table or a deal is
// asked for wherever its name says that it lives, and all else wherever choice.js says.

import { buildId, hasServer } from "../app/build.js";
import { loadDevice, loadRuntime, onEither, prepare } from "./choice.js";
import { RefusedError } from "./errors.js";
import { serverTransport } from "./server.js";

/**
 * Whether this names a table or a deal of a device's: see nlk/device/names.py.
 * @param {string} name
 */
export const isOnDevice = (name) => /^(MY\w{6}$|my\.)/.test(name);

const device = async () => (await loadDevice()).deviceTransport;

/**
 * @param {string} name
 * @returns {Promise<GameTransport>}
 */
async function homeOf(name) {
  if (buildId && isOnDevice(name)) return device();
  if (hasServer) return serverTransport;
  throw new RefusedError({ code: "no_server", details: {} });
}

/**
 * Has the device start while a page loads and is read, if the page may come to need it.
 * @param {string} page
 * @param {string} name
 */
export function startAhead(page, name) {
  if (page === "t" && buildId && isOnDevice(name)) {
    // If this fails, joining the table tries again and says why.
    loadRuntime()
      .then(({ runtime }) => runtime.start())
      .catch(() => {});
  } else if (isOnDevice(name) || !["t", "d"].includes(page)) void prepare();
}

/** @type {Transport} */
export const transport = {
  ...serverTransport,

  async createTable(wanted) {
    if (wanted.others) return (await device()).createTable(wanted);
    if (wanted.play_on) return (await homeOf(wanted.play_on.replay)).createTable(wanted);
    // One that does not start at once waits for friends.
    if (!wanted.start) return (await homeOf("")).createTable(wanted);
    return onEither((runner) => runner.createTable(wanted));
  },
  joinTable(code, key, listener, options) {
    if (hasServer && !(buildId && isOnDevice(code))) {
      return serverTransport.joinTable(code, key, listener, options);
    }
    const joined = homeOf(code).then(
      (home) => home.joinTable(code, key, listener),
      (error) => void listener.refused(error, true),
    );
    return { send: async (...args) => (await joined)?.send(...args) ?? null };
  },

  uploadRecord: (record, deal) => onEither((runner) => runner.uploadRecord(record, deal)),
  replay: async (name) => (await homeOf(name)).replay(name),
  review: async (name, seat) => (await homeOf(name)).review(name, seat),
  explore: async (name, question) => (await homeOf(name)).explore(name, question),
  record: async (name, format) => (await homeOf(name)).record(name, format),
  fragment: async (name) => (await device()).fragment(name),
  async openDeal(name) {
    try {
      return { name, replay: await transport.replay(name) };
    } catch (error) {
      // Without the history's modules, the first failure is still the one to tell.
      const history = await import("../history/opening.js").catch(() => null);
      const kept = await history?.openKept(name);
      if (!kept) throw error;
      return { name: kept, replay: await transport.replay(kept) };
    }
  },
  judge: (record, seat) => onEither((runner) => runner.judge(record, seat), false),

  study: (...args) => onEither((runner) => runner.study(...args)),
  studyRecord: (...args) => onEither((runner) => runner.studyRecord(...args)),
  puzzles: () => onEither((runner) => runner.puzzles()),
  puzzle: (id) => onEither((runner) => runner.puzzle(id)),
};
