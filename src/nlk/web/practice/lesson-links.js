// Which lesson goes with which kind of mistake.

/** @type {Record<string, string[]>} The lessons in their order, each with its kinds of mistake. */
export const LESSONS = {
  trumps: ["left_trump", "spent_trump"],
  giving: ["gave_away", "kept", "wrong_player"],
  taking: ["beat", "took"],
  cards: ["wrong_lead", "wrong_card"],
  endings: ["ending"],
  luck: [],
};

/**
 * The name of a kind's lesson, for `pageUrl("lessons", name)`. An empty one leads to the list.
 * @param {string} kind
 */
export function lessonFor(kind) {
  return Object.keys(LESSONS).find((name) => LESSONS[name].includes(kind)) ?? "";
}
