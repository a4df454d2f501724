// What the service worker keeps, all in one cache. Files are kept by their hash, so that builds
// share what they have in common.

/** @typedef {{sha256: string, size: number}} ListedFile */
/** @typedef {Record<string, ListedFile>} Listing A build's files, by their paths in its folder. */
/** @typedef {{id: string | null, html: string, policy: string | null}} Offer
 * The host's page, its security policy, and the build that it names, if any. */
/**
 * @typedef {object} Installation
 * @property {Offer | null} current What every new page gets.
 * @property {Offer | null} next What takes its place, once it is whole and no deal is under way.
 * @property {string | null} previous The id of the build before, which a sleeping page may need.
 * @property {number} lookedAt When the host was last asked for an update.
 * @property {number} playedAt When a table was last opened.
 */

/** @type {any} TypeScript cannot know both a page's globals and a service worker's. */
export const serviceWorker = self;

/** @type {string} The app's URL. Other apps may have the same origin, and so see the same caches. */
export const ROOT = serviceWorker.registration.scope;
const PLACE = ` ${new URL(ROOT).pathname}`;
const CACHE = `nlk.1.app${PLACE}`;
const SHELF = `${ROOT}kept/`;

/** @type {Installation} */
const NOTHING = { current: null, next: null, previous: null, lookedAt: 0, playedAt: 0 };

export class Failure extends Error {
  /** @param {AppFailure} kind */
  constructor(kind) {
    super(kind);
    this.kind = kind;
  }
}

/**
 * What cannot be read counts as missing, and is fetched again.
 * @param {string} key
 */
export async function readKept(key) {
  try {
    return await (await caches.match(SHELF + key, { cacheName: CACHE }))?.blob();
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {Blob | string} data
 */
export async function keep(key, data) {
  try {
    await (await caches.open(CACHE)).put(SHELF + key, new Response(data));
  } catch {
    throw new Failure("storage");
  }
}

export async function keptKeys() {
  try {
    const requests = await (await caches.open(CACHE)).keys();
    return new Set(requests.map(({ url }) => url.slice(SHELF.length)));
  } catch {
    return new Set();
  }
}

/** @param {(key: string) => boolean} isUnwanted */
export async function discard(isUnwanted) {
  const cache = await caches.open(CACHE);
  for (const key of await keptKeys()) if (isUnwanted(key)) await cache.delete(SHELF + key);
}

/** Also the snapshot of the device's Python, whose cache is named in the same way. */
export async function discardEverything() {
  for (const name of await caches.keys()) {
    if (name.startsWith("nlk") && name.endsWith(PLACE)) await caches.delete(name);
  }
}

/** @returns {Promise<Installation>} */
export async function readInstallation() {
  const kept = await readKept("installation");
  return { ...NOTHING, ...(kept && JSON.parse(await kept.text())) };
}

/** @type {Promise<unknown>} */
let lastChange = Promise.resolve();

/**
 * Changes take turns, and each is one write: that is what makes an update arrive whole.
 * @param {(now: Installation) => Promise<Partial<Installation> | null>} change
 */
export function changeInstallation(change) {
  const changed = lastChange.then(async () => {
    const now = await readInstallation();
    const fields = await change(now);
    if (fields) await keep("installation", JSON.stringify({ ...now, ...fields }));
  });
  lastChange = changed.catch(() => {});
  return changed;
}
