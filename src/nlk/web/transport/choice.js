// Who runs the game for a request that names no table or deal: the server, or this device.
//
// The device is preferred, as it needs no network. But while a server can do the work, nobody
// waits for a download, or for a start that has not been seen to work in this browser.

import { buildId, hasServer } from "../app/build.js";
import { runtimeIsCached } from "../app/offline.js";
import { Stored, withDefaults } from "../common/store.js";
import { RefusedError, TransportError } from "./errors.js";
import { serverTransport } from "./server.js";

/** With a server at hand, the device has this many milliseconds to start. */
const PATIENCE = 4000;
const DEVICE_FAULTS = /^(device_|store_|no_engine)/;

/** How the latest trial of a build went in this browser. */
const trial = new Stored("device", (found) => withDefaults(found, { build: "", works: false }));

export const loadDevice = () => import("../device/transport.js").catch(noModules);
export const loadRuntime = () => import("../device/runtime.js").catch(noModules);

/**
 * @param {unknown} cause
 * @returns {never}
 */
function noModules(cause) {
  throw new TransportError("the device's modules did not arrive", { cause });
}

export async function prefersDevice() {
  const { build, works } = trial.get();
  return !hasServer || (build === buildId && works && (await runtimeIsCached()));
}

/**
 * @template T
 * @param {(runner: GameTransport) => Promise<T>} request
 * @param {boolean} isAwaited If nobody waits for the answer, the device may take its time to start.
 * @returns {Promise<T>}
 */
export async function onEither(request, isAwaited = true) {
  if (!buildId) return request(serverTransport);
  const onDevice = async () => request((await loadDevice()).deviceTransport);
  if (!hasServer) return onDevice();
  if ((await prefersDevice()) && (!isAwaited || (await startsInTime()))) {
    try {
      return await onDevice();
    } catch (error) {
      if (!(error instanceof RefusedError && DEVICE_FAULTS.test(error.code))) throw error;
      return request(serverTransport).catch((other) => {
        throw other instanceof TransportError ? error : other;
      });
    }
  }
  try {
    return await request(serverTransport);
  } catch (error) {
    if (error instanceof TransportError && (await runtimeIsCached())) return onDevice();
    throw error;
  }
}

/** @type {Promise<void> | undefined} The wait is for the page's first request, and not for each. */
let waited;
let hasStarted = false;

async function startsInTime() {
  await (waited ??= new Promise((over) => {
    setTimeout(over, PATIENCE);
    loadRuntime()
      .then(({ runtime }) => runtime.start())
      .then(() => (hasStarted = true), noteFailure)
      .finally(over);
  }));
  return hasStarted;
}

function noteFailure() {
  trial.set({ build: buildId ?? "", works: false });
}

/** Starts the device ahead of need, if that takes no download. A new build is put to the test. */
export async function prepare() {
  if (!buildId || !(await runtimeIsCached())) return;
  const { build, works } = trial.get();
  if (build === buildId && !works && hasServer) return;
  // A start that takes the whole tab down must count as failed, and one that is left must not.
  const forget = () => trial.set({ build: "", works: false });
  if (build !== buildId) {
    noteFailure();
    addEventListener("pagehide", forget);
  }
  try {
    const { runtime } = await loadRuntime();
    await (build === buildId && works ? runtime.start() : runtime.call("startEngine"));
    trial.set({ build: buildId, works: true });
  } catch (error) {
    if (error instanceof TransportError) forget();
    else if (!(error instanceof RefusedError && error.code === "device_stopped")) noteFailure();
  }
  removeEventListener("pagehide", forget);
}
