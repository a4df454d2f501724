// Whether the app is kept on this device, and its download. The service worker does the work.

import { TransportError } from "../transport/errors.js";
import { pageUrl } from "./addresses.js";
import { buildId } from "./build.js";

const ASK_EVERY = 300;
const ANSWER_WITHIN = 5000;
const TRIES = 3;

/** Whether the whole of this page's build is on the device, so that using it waits for nothing. */
export async function runtimeIsCached() {
  return (await askServiceWorker({}))?.share === 1;
}

/**
 * Resolves when the runtime may be loaded: once it is kept, or at once where nothing can be kept
 * and the worker must load it from the host. Rejects with a `TransportError` if it does not arrive.
 * @param {(share: number) => void} [onProgress] From 0 to 1.
 */
export async function downloadRuntime(onProgress) {
  for await (const { share, busy, failure } of follow({ download: true })) {
    onProgress?.(share);
    if (share === 1 || failure === "storage") return;
    if (!busy) throw new TransportError(`the app did not arrive (${failure})`);
  }
}

/**
 * Has the service worker do something, and gives its status until that is over. It gives nothing
 * where there is no service worker.
 * @param {Omit<AppQuestion, "build">} task
 * @returns {AsyncGenerator<AppStatus>}
 */
export async function* follow(task) {
  let status = await askServiceWorker(task);
  while (status) {
    // The browser may stop a service worker at any time, or it was busy with another page's task.
    const isCutShort = task.download && !status.busy && status.share < 1 && !status.failure;
    if (!isCutShort) yield status;
    if (!isCutShort && !status.busy) return;
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY));
    status = await askServiceWorker(isCutShort ? task : {});
  }
}

/**
 * @param {Omit<AppQuestion, "build">} task Only a download installs the service worker.
 * @returns {Promise<AppStatus | null>}
 */
async function askServiceWorker(task) {
  for (let tried = 0; buildId && tried < TRIES; tried++) {
    // Plain http has no service workers at all, and a private window may refuse them.
    const worker = await activeWorker(Boolean(task.download)).catch(() => null);
    if (!worker) break;
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ ...task, build: buildId }, [port2]);
    const status = await new Promise((resolve) => {
      port1.onmessage = ({ data }) => resolve(data);
      setTimeout(resolve, ANSWER_WITHIN); // It was replaced by a newer one, or stopped.
    });
    port1.close();
    if (status) return status;
  }
  return null;
}

/** @param {boolean} mayInstall */
async function activeWorker(mayInstall) {
  const root = pageUrl("");
  const found = await navigator.serviceWorker.getRegistration(root);
  // An app higher up on the same host has a service worker whose scope takes in ours.
  if (found?.scope === root && found.active) return found.active;
  if (!mayInstall) return null;
  const registration = await navigator.serviceWorker.register(`${root}sw.js`);
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return registration.active;
}
