// Getting one file from the host, and believing it only if its hash is right.

import { Failure, keep, readKept } from "./store.js";

const PATIENCE = 30_000; // Milliseconds without a byte, after which a connection counts as dead.
const CHECKPOINT = 500_000; // What has arrived of a large file is stored after so many more bytes.

/**
 * @param {string} url
 * @param {string} hash The file's SHA-256, or how that begins.
 * @param {(bytes: number) => void} [onProgress]
 */
export async function fetchVerified(url, hash, onProgress) {
  // A build's files never change, so what the page has just loaded need not be fetched again.
  // If that copy is wrong, or the part from an earlier try was, only the host itself will do.
  for (const fresh of [false, true]) {
    const file = await receive(url, `part/${hash}`, fresh, onProgress);
    if (file && (await sha256(file)).startsWith(hash)) return file;
  }
  throw new Failure("host");
}

/**
 * The host's page, or null if it has none just now.
 * @param {string} url
 * @param {RequestCache} cache
 */
export async function fetchPage(url, cache) {
  const dead = new AbortController();
  const timer = setTimeout(() => dead.abort(), PATIENCE);
  try {
    const response = await fetch(url, { cache, signal: dead.signal });
    const policy = response.headers.get("Content-Security-Policy");
    return response.ok ? { html: await response.text(), policy } : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Goes on from where the last try broke off, if the host can send part of a file.
 * @param {string} url
 * @param {string} partKey
 * @param {boolean} fresh Use neither a stored part nor the browser's own cache.
 * @param {(bytes: number) => void} [onProgress]
 * @returns {Promise<Blob | null>} Null if the host does not have it.
 */
async function receive(url, partKey, fresh, onProgress) {
  const part = fresh ? undefined : await (await readKept(partKey))?.arrayBuffer();
  const dead = new AbortController();
  let timer = setTimeout(() => dead.abort(), PATIENCE);
  try {
    const response = await fetch(url, {
      cache: part ? "no-store" : fresh ? "reload" : "force-cache",
      headers: part ? { Range: `bytes=${part.byteLength}-` } : {},
      signal: dead.signal,
    });
    if (!response.ok || !response.body) return null;
    const start = part && response.status === 206 ? part : new ArrayBuffer(0);
    /** @type {BlobPart[]} */
    const chunks = [start];
    let [size, stored] = [start.byteLength, start.byteLength];
    for (const reader = response.body.getReader(); ;) {
      const { done, value } = await reader.read();
      if (done) return new Blob(chunks);
      clearTimeout(timer);
      timer = setTimeout(() => dead.abort(), PATIENCE);
      chunks.push(value);
      size += value.length;
      onProgress?.(size);
      if (size - stored >= CHECKPOINT) {
        stored = size;
        await keep(partKey, new Blob(chunks)).catch(() => {});
      }
    }
  } catch {
    throw new Failure("network");
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Blob} file */
async function sha256(file) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer()));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
