// Where the reader is in a review. It is kept in the page's entry of the browser's history, so that
// Back and a reload return there, while a link that is opened anew begins with the verdict.

/** In milliseconds. Browsers refuse a page that rewrites its entry many times a second. */
const WRITE_EVERY = 300;

/** @typedef {{at: number, seat: number | null}} Place */

/** @type {Place | null} */
let unwritten = null;
let isResting = false;

/**
 * @param {Replay} replay
 * @returns {Place | null}
 */
export function keptPlace({ scenes, names }) {
  const { at, seat } = history.state?.review ?? {};
  return at in scenes ? { at, seat: seat in names ? seat : null } : null;
}

/** @param {Place} place */
export function keepPlace(place) {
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
