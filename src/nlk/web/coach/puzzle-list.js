// The collection of puzzles: which is today's, which comes next, and how many are solved.

import { pageUrl } from "../app/addresses.js";
import { h } from "../common/dom.js";
import { solvedPuzzles } from "../common/progress.js";
import { t } from "../common/words.js";

const LEVELS = [1, 2, 3];
const DAY = 24 * 60 * 60 * 1000;

/**
 * The puzzle of the player's own date, whatever the date is where the server stands.
 * @param {Puzzles} collection
 */
export function todaysPuzzle({ daily }, now = new Date()) {
  const day = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / DAY;
  return /** @type {string} */ (daily.at(day % daily.length));
}

/** @type {(collection: Puzzles, level: number) => string[]} */
const ofLevel = ({ daily, levels }, level) => daily.filter((id) => levels[id] === level);

/**
 * The address of a level's next puzzle that is not solved, or of its next if all are.
 * @param {Puzzles} collection
 * @param {number} level
 * @param {string} current
 */
export function linkToNext(collection, level, current) {
  const [ids, solved] = [ofLevel(collection, level), solvedPuzzles.get()];
  const from = ids.indexOf(current) + 1;
  const onward = [...ids.slice(from), ...ids.slice(0, from)];
  return pageUrl("puzzles", onward.find((id) => !solved.includes(id)) ?? onward[0]);
}

/**
 * A link into each level, with how much of it is solved.
 * @param {Puzzles} collection
 * @param {string} current
 */
export function levelLinks(collection, current) {
  const solved = solvedPuzzles.get();
  return LEVELS.map((level) => {
    const ids = ofLevel(collection, level);
    const count = ids.filter((id) => solved.includes(id)).length;
    const words = `${t(`puzzle.level.${level}`)}: ${count} / ${ids.length}`;
    return h("a", { class: "button", href: linkToNext(collection, level, current) }, words);
  });
}
