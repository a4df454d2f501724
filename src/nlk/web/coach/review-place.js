// Where the reader is in a review. It is kept in the page's entry of the browser's history, so that
// Back and a reload return there, while a link that is opened anew begins with the verdict.
//
// Leaving the deal for a line adds one entry, so that Back returns to the deal. The page stays on
// that entry when a button ends the line, for the same reason as in common/back.js.

/** In milliseconds. Browsers refuse a page that rewrites its entry many times a second. */
const WRITE_EVERY = 300;

/** @typedef {import("./review-position.js").Branch} Branch */
/** @typedef {{at: number, seat: number | null, tab?: string, branch?: Branch | null}} Place */

/** @type {Place | null} */
let unwritten = null;
let isResting = false;
let isOnAddedEntry = Boolean(history.state?.isAdded);

/**
 * @param {Replay} replay
 * @returns {Place | null}
 */
export function keptPlace({ scenes, names }) {
  const { at, seat, tab, branch } = history.state?.review ?? {};
  return at in scenes ? { at, seat: seat in names ? seat : null, tab, branch } : null;
}

/** @param {() => boolean} leaveLine Whether there was one to leave. If not, Back leaves the page. */
export function onBack(leaveLine) {
  addEventListener("popstate", ({ state }) => {
    const hasLeftIt = isOnAddedEntry && !state?.isAdded;
    isOnAddedEntry = Boolean(state?.isAdded);
    if (hasLeftIt && !leaveLine()) history.back();
  });
}

function addEntry() {
  writePlace();
  // The new entry is none of those that common/back.js keeps for dialogs.
  history.pushState({ ...history.state, entry: null, isAdded: true }, "");
  isOnAddedEntry = true;
}

/** @param {Place} place */
export function keepPlace(place) {
  if (place.branch && !isOnAddedEntry) addEntry();
  unwritten = place;
  if (isResting) return;
  writePlace();
  isResting = true;
  setTimeout(() => {
    isResting = false;
    if (unwritten) keepPlace(unwritten);
  }, WRITE_EVERY);
}

/** Writes the latest place now, as the page is about to be left. */
export function writePlace() {
  if (unwritten) history.replaceState({ ...history.state, review: unwritten }, "");
  unwritten = null;
}

addEventListener("beforeunload", writePlace);
