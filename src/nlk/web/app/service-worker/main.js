// The service worker. It gives the app's page and the files of its builds from the device, and
// leaves every other request, the API's among them, to the browser.
//
// Not every browser runs a service worker as a module, so `nlk site` joins these into sw.js. They
// then share one scope: their top-level names must differ, and imports cannot rename.

import { readAddress } from "../address-forms.js";
import { buildFile } from "./builds.js";
import { giveRootFile, isRootFile } from "./root-files.js";
import { discardEverything, readInstallation, ROOT, serviceWorker } from "./store.js";
import { openPages, pageFor, startWork, statusOf } from "./updates.js";

/** @typedef {{waitUntil(work: unknown): void}} Extendable */
/** @typedef {Extendable & {request: Request, respondWith(to: Promise<Response>): void}} Fetching */

/** @type {Record<string, string>} Ours, since a host's own may be wrong. */
const TYPES = {
  css: "text/css",
  js: "text/javascript",
  json: "application/json",
  svg: "image/svg+xml",
  wasm: "application/wasm",
};
// A worker obeys the policy that comes with its own script, not that of its page.
const WORKER_POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'";
const LEAVING_TAKES = 3000; // Milliseconds until the page that was left no longer counts as open.

// This script holds no build, so a newer one may take over at any time, even in mid-deal.
serviceWorker.oninstall = () => serviceWorker.skipWaiting();

serviceWorker.onmessage = (/** @type {Extendable & MessageEvent<AppQuestion>} */ event) => {
  const answer = async () => {
    const work = startWork(event.data);
    await serviceWorker.clients.claim();
    event.ports[0].postMessage(await statusOf(event.data.build));
    await work;
  };
  event.waitUntil(answer());
};

serviceWorker.onfetch = (/** @type {Fetching} */ event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET" || !url.startsWith(ROOT)) return;
  const path = url.slice(ROOT.length);
  const file = /^app-([0-9a-f]{12})\/([^?#]+)/.exec(path);
  const address = mode === "navigate" && readAddress(url, ROOT);
  if (address) event.respondWith(givePage(event, address));
  else if (isRootFile(path)) event.respondWith(giveRootFile(path));
  else if (file && mode !== "navigate") event.respondWith(giveFile(event, file[1], file[2]));
};

/**
 * @param {Fetching} event
 * @param {import("../address-forms.js").Address} address
 */
async function givePage(event, address) {
  const page = await pageFor(address);
  if (page && !page.id) event.waitUntil(retire());
  // Only a server's page names its base, and so can stand at a path such as t/CODE.
  const isAtRoot = new URL(".", event.request.url).href === ROOT;
  if (!page?.id || !(isAtRoot || page.html.includes("<base "))) return fetch(event.request);
  const headers = {
    "Content-Type": "text/html; charset=utf-8",
    "Referrer-Policy": "same-origin",
    ...(page.policy && { "Content-Security-Policy": page.policy }),
  };
  return new Response(page.html, { headers });
}

/**
 * @param {Fetching} event
 * @param {string} id
 * @param {string} path
 */
async function giveFile(event, id, path) {
  const file = await buildFile(id, path).catch(() => undefined);
  if (file === undefined) return Response.error();
  if (file === null) return fetch(event.request);
  const type = TYPES[path.slice(path.lastIndexOf(".") + 1)] ?? "application/octet-stream";
  const headers = { "Content-Type": type, "Content-Security-Policy": WORKER_POLICY };
  return new Response(file, { headers });
}

/** The server now runs without a build. Once no other page may need the old one, we leave. */
async function retire() {
  await new Promise((resolve) => setTimeout(resolve, LEAVING_TAKES));
  const { current, next } = await readInstallation();
  if (current?.id || next || (await openPages()).length > 1) return;
  await serviceWorker.registration.unregister();
  await discardEverything();
}
