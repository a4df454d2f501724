// Where the snapshot of Python's memory is kept. python.js makes and restores it.

import { runtimeUrl } from "../app/build.js";

// Apps under other paths of this host share the caches. `runtimeUrl` has the build's id in it.
const CACHE = `nlk.1.snapshot ${new URL("../..", runtimeUrl).pathname}`;
const KEY = `${runtimeUrl}snapshot`;

/** @returns {Promise<Response | undefined>} This build's snapshot, if there is one. */
export async function findSnapshot() {
  try {
    return await caches.match(KEY, { cacheName: CACHE });
  } catch {
    return undefined;
  }
}

/** @param {BodyInit} memory It replaces that of any build. */
export async function keepSnapshot(memory) {
  await dropSnapshot();
  await (await caches.open(CACHE)).put(KEY, new Response(memory));
}

/** Whether there was one. It takes more room than thousands of deals, and is only for speed. */
export async function dropSnapshot() {
  return globalThis.caches?.delete(CACHE).catch(() => false);
}
