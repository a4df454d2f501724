// A build's files: from the store if they are there, and otherwise from the host, once.

import { fetchVerified } from "./fetching.js";
import { discard, Failure, keep, keptKeys, readKept, ROOT } from "./store.js";

/** @typedef {import("./store.js").ListedFile} ListedFile */
/** @typedef {import("./store.js").Listing} Listing */

const LANES = 4; // Files fetched at once.

/** @type {Map<string, Promise<{file: Blob, isKept: boolean}>>} By key, while it is fetched. */
const arriving = new Map();
/** @type {Map<string, number>} The bytes that have come of each of those. */
const arrived = new Map();
/** @type {Map<string, Listing>} By the build's id. */
const listings = new Map();

/** @param {string} id */
const listingKey = (id) => `listing/${id}`;
/** @param {ListedFile} file */
const fileKey = (file) => `file/${file.sha256}`;

/**
 * @param {string} key
 * @param {string} url
 * @param {string} hash
 */
function obtain(key, url, hash) {
  const get = async () => {
    const kept = await readKept(key);
    if (kept) return { file: kept, isKept: true };
    const file = await fetchVerified(url, hash, (bytes) => arrived.set(key, bytes));
    const isKept = await keep(key, file).then(
      () => true,
      () => false, // A page that is online can use it all the same.
    );
    return { file, isKept };
  };
  const forget = () => (arriving.delete(key), arrived.delete(key));
  const promise = arriving.get(key) ?? get().finally(forget);
  arriving.set(key, promise);
  return promise;
}

/** @param {string} id A build's id is the hash of its listing. */
const obtainListing = (id) => obtain(listingKey(id), `${ROOT}app-${id}/files.json`, id);

/**
 * @param {string} id
 * @returns {Promise<Listing>}
 */
async function listingOf(id) {
  const listing = listings.get(id) ?? JSON.parse(await (await obtainListing(id)).file.text()).files;
  listings.set(id, listing);
  return listing;
}

/**
 * @param {string} id
 * @param {string} path
 * @returns {Promise<Blob | null>} Null if the build has no such file.
 */
export async function buildFile(id, path) {
  const listing = await listingOf(id);
  return Object.hasOwn(listing, path) ? (await obtainFile(id, path, listing[path])).file : null;
}

/**
 * @param {string} id
 * @param {string} path
 * @param {ListedFile} listed
 */
function obtainFile(id, path, listed) {
  return obtain(fileKey(listed), `${ROOT}app-${id}/${path}`, listed.sha256);
}

/**
 * Fetches what is missing of a build. Throws a `Failure` if it cannot be made whole.
 * @param {string} id
 */
export async function downloadBuild(id) {
  if (!(await obtainListing(id)).isKept) throw new Failure("storage");
  const kept = await keptKeys();
  const missing = Object.entries(await listingOf(id)).filter(([, one]) => !kept.has(fileKey(one)));
  const lane = async () => {
    try {
      for (let next; (next = missing.shift());) {
        if (!(await obtainFile(id, ...next)).isKept) throw new Failure("storage");
      }
    } finally {
      missing.length = 0; // After a failure, the other lanes only finish the files that they have.
    }
  };
  for (const ended of await Promise.allSettled(Array.from({ length: LANES }, lane))) {
    if (ended.status === "rejected") throw ended.reason;
  }
}

/**
 * How much of a build is here. It is 1 only when every file is stored.
 * @param {string} id
 */
export async function shareKept(id) {
  const kept = await keptKeys();
  if (!kept.has(listingKey(id))) return 0;
  const files = Object.values(await listingOf(id));
  if (files.every((file) => kept.has(fileKey(file)))) return 1;
  let [here, all] = [0, 0];
  for (const file of files) {
    here += kept.has(fileKey(file)) ? file.size : (arrived.get(fileKey(file)) ?? 0);
    all += file.size;
  }
  return Math.min(here / all, 0.99);
}

/**
 * Discards the files of every other build, and the parts of files that have since arrived.
 * @param {string[]} ids
 */
export async function keepOnlyBuilds(ids) {
  const kept = await keptKeys();
  const wanted = new Set();
  for (const id of ids.filter((id) => kept.has(listingKey(id)))) {
    wanted.add(listingKey(id));
    for (const file of Object.values(await listingOf(id))) {
      wanted.add(kept.has(fileKey(file)) ? fileKey(file) : `part/${file.sha256}`);
    }
  }
  await discard((key) => /^(listing|file|part)\//.test(key) && kept.has(key) && !wanted.has(key));
}
