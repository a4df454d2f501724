// The manifest and the icons, kept so that the app can also be installed with no network. They
// belong to no build and are not checked, since some hosts compress pictures anew.

import { keep, readKept, ROOT } from "./store.js";

const MANIFEST = "manifest.webmanifest";
const APPLE_ICON = "icons/apple.png";

/** @param {string} path */
export const isRootFile = (path) => path === MANIFEST || /^icons\/\w+\.png$/.test(path);

/** Fetches those that are missing. The app does not depend on them, so it never fails. */
export async function keepRootFiles() {
  /** @param {string} path */
  const obtain = async (path) =>
    (await readKept(`root/${path}`)) ?? (await refresh(path, "force-cache")).blob();
  try {
    /** @type {{icons: {src: string}[]}} */
    const { icons } = JSON.parse(await (await obtain(MANIFEST)).text());
    for (const path of [APPLE_ICON, ...icons.map(({ src }) => src)]) await obtain(path);
  } catch {
    // The next visit tries again.
  }
}

/**
 * The host's, and ours only when that cannot be had.
 * @param {string} path
 */
export async function giveRootFile(path) {
  const fresh = await refresh(path, "default").catch(() => Response.error());
  const kept = !fresh.ok && (await readKept(`root/${path}`));
  return kept ? new Response(kept) : fresh;
}

/**
 * @param {string} path
 * @param {RequestCache} cache
 */
async function refresh(path, cache) {
  const response = await fetch(ROOT + path, { cache });
  if (response.ok) await keep(`root/${path}`, await response.clone().blob()).catch(() => {});
  return response;
}
