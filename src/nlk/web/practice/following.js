// Keeps a page up to date with the history, which the judging and other tabs change.

import { toast } from "../common/dialogs.js";
import { explain } from "../common/words.js";
import { watchHistory } from "../history/store.js";

/**
 * Runs `refresh` now, after changes, and on coming back to the tab, when the day may be another.
 * No two runs overlap, and all the changes during one are met by a single one more.
 * @param {() => Promise<unknown>} refresh
 * @returns {Promise<() => Promise<void>>} A way to ask for a run. It rejects if the first one fails.
 */
export async function followHistory(refresh) {
  let isQueued = false;
  /** @type {Promise<void>} */
  let latest;
  const run = async () => {
    isQueued = false;
    await refresh();
  };
  const again = () => {
    if (!isQueued) latest = latest.then(run).catch((error) => toast(explain(error)));
    isQueued = true;
    return latest;
  };
  const first = run();
  latest = first.catch(() => {});
  watchHistory(() => document.hidden || again());
  document.addEventListener("visibilitychange", () => document.hidden || again());
  await first;
  return again;
}
