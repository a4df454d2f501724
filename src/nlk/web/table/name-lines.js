// Names in boxes of a fixed size, where a long one shrinks or is shortened, and never breaks.

import { write } from "../board/fit.js";
import { namings } from "../board/names.js";
import { h } from "../common/dom.js";

/** @param {{name: string}[]} people */
export function nameLines(people) {
  const named = namings(people);
  return people.map(({ name }, at) => {
    const line = h("span", { class: "fitted name-line", title: name });
    write(line, ...named.map((all) => [h("bdi", {}, all[at].name)]));
    return line;
  });
}

/**
 * Puts the names of a table of scores in such boxes.
 * @param {HTMLElement} scores
 * @param {Standing[]} rows
 */
export function fitNames(scores, rows) {
  const lines = nameLines(rows);
  scores.querySelectorAll("bdi").forEach((name, at) => name.replaceWith(lines[at]));
  return scores;
}
